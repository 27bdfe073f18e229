//! A caller's code, held by values that can be cloned and printed.

use std::fmt;
use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// It is marked unwind safe, so that `Solver` is. That holds, as we keep no state of our own in it.
pub(crate) struct Hook<Code: ?Sized>(AssertUnwindSafe<Arc<Code>>);

impl<Code: ?Sized> Hook<Code> {
    pub(crate) fn new(code: Arc<Code>) -> Self {
        Self(AssertUnwindSafe(code))
    }
}

impl<Code: ?Sized> Deref for Hook<Code> {
    type Target = Code;

    fn deref(&self) -> &Code {
        &self.0
    }
}

impl<Code: ?Sized> Clone for Hook<Code> {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.0))
    }
}

impl<Code: ?Sized> fmt::Debug for Hook<Code> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Hook")
    }
}
