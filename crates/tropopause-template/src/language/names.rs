//! Where a template wants a name, and no expression will do.

use tropopause_core::{Handle, Origin, ResourceBuilder, Value};

use super::parts::text;
use crate::Resource;

/// The handle of a `K`, or its name as a string.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not name a `{K}`",
    note = "pass the handle itself or its name as a string: CloudFormation takes no function here"
)]
pub trait Names<K> {
    /// The name, as it stands in a template.
    #[track_caller]
    fn to_name(&self) -> Value;
}

impl<K> Names<K> for str {
    fn to_name(&self) -> Value {
        text(self)
    }
}

impl<K> Names<K> for String {
    fn to_name(&self) -> Value {
        text(self)
    }
}

impl<K, N: Names<K> + ?Sized> Names<K> for &N {
    fn to_name(&self) -> Value {
        N::to_name(self)
    }
}

impl<R: ResourceBuilder> Names<Resource> for Handle<R> {
    fn to_name(&self) -> Value {
        self.as_ref().name().at(Origin::caller())
    }
}
