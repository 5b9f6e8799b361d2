//! Downloads, with a progress bar, time-outs and retries.

use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tropopause_spec::archive;
use ureq::tls::TlsConfig;

const ATTEMPTS: u32 = 3;

pub struct Downloader {
    agent: ureq::Agent,
    first_pause: Duration,
}

impl Downloader {
    /// It gives up on a server that is silent for `patience`.
    pub fn new(patience: Duration, proxy: Option<ureq::Proxy>) -> Self {
        // ureq's own choice, aws-lc, is a large C library that `regen` would have to build too.
        #[allow(deprecated, reason = "it lacks post-quantum secrecy, and this data is public")]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).build())
            .proxy(proxy)
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience))
            .timeout_global(Some(patience * 20))
            .build();
        Self { agent: config.into(), first_pause: patience / 30 }
    }

    pub fn get(&self, url: &str) -> Result<Vec<u8>> {
        let mut attempt = 1;
        loop {
            match self.get_once(url) {
                Err(error) if attempt < ATTEMPTS && may_pass(&error) => {
                    eprintln!("warning: {}: {error:#}; trying again", public(url));
                    sleep(self.first_pause * attempt * attempt);
                    attempt += 1;
                }
                result => {
                    return result.with_context(|| format!("cannot download {}", public(url)));
                }
            }
        }
    }

    fn get_once(&self, url: &str) -> Result<Vec<u8>> {
        let body = self.agent.get(url).call()?.into_body();
        let length = body.content_length();
        archive::check_size(length.unwrap_or(0))?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}")?;
        let bar = length
            .map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(style)
            .with_message(public(url).rsplit('/').next().unwrap_or_default().to_owned())
            .with_finish(ProgressFinish::AndClear);
        archive::read_limited(bar.wrap_read(body.into_reader())).map_err(|error| {
            let cut = error.is::<std::io::Error>();
            if cut {
                error.context(format!("it was cut after {} bytes", bar.position()))
            } else {
                error
            }
        })
    }
}

/// Whether another attempt might end better.
fn may_pass(error: &anyhow::Error) -> bool {
    use ureq::Error::{ConnectionFailed, HostNotFound, Io, Protocol, StatusCode, Timeout};
    match error.downcast_ref() {
        Some(StatusCode(status)) => matches!(status, 408 | 429 | 500..),
        Some(error) => {
            matches!(error, Io(_) | Timeout(_) | HostNotFound | ConnectionFailed | Protocol(_))
        }
        None => error.is::<std::io::Error>(),
    }
}

/// The address without a password or a query, where a signed one has its secret.
pub fn public(url: &str) -> String {
    let url = url.split(['?', '#']).next().unwrap_or(url);
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let authority = rest.split('/').next().unwrap_or(rest);
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}
