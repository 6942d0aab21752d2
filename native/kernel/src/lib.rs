//! The batch kernel.
