//! The C entry points of the batch kernel.

/// Allocates, and panics if `index` is not below 3.
#[unsafe(no_mangle)]
pub extern "C" fn idsig_kernel_probe(index: usize) -> i32 {
    std::panic::catch_unwind(|| std::hint::black_box(vec![0; 3])[index]).unwrap_or(-1)
}
