//! Locking a mutex whose data stays sound whatever its last holder did.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex` even if a holder has panicked, so that one failed task does not fail all the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
