//! End-to-end tests, one module per area, and the manual's samples as doctests.

#[cfg(test)]
mod checker;
#[cfg(test)]
mod cli;
#[cfg(test)]
mod formats;
#[cfg(test)]
mod generator;
#[cfg(test)]
mod hooks;
#[cfg(test)]
mod import;
#[cfg(test)]
mod language;
#[cfg(test)]
mod support;
#[cfg(test)]
mod updates;

#[cfg(doctest)]
mod manual;
