//! The C entry point of the batch kernel. [`Operation`] says what each buffer holds.

use idsig_kernel::{Call, InstructionSet, Operation, Refusal};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;

const DONE: i32 = 0;
const UNSUPPORTED: i32 = 1;
const WRONG_LENGTH: i32 = 2;
const WRONG_VALUE: i32 = 3;
const NO_SUCH_OPERATION: i32 = 4;
const PANICKED: i32 = 5;

/// Runs an operation on an instruction set, each given by its number, and returns one of the codes above.
/// It keeps nothing, and any number of threads may call it at once.
///
/// # Safety
///
/// Each pointer must be null, or valid for its length in bytes until the call returns. Nothing else may write to the
/// input or the factors meanwhile, or use the output.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn idsig_kernel_run(
    instruction_set: u32,
    operation: u32,
    input: *const u8,
    input_length: usize,
    factors: *const u8,
    factors_length: usize,
    output: *mut u8,
    output_length: usize,
) -> i32 {
    let Some(&set) = InstructionSet::ALL.get(instruction_set as usize) else { return UNSUPPORTED };
    let Some(&operation) = Operation::ALL.get(operation as usize) else { return NO_SUCH_OPERATION };
    let buffers = [(input, input_length), (factors, factors_length), (output.cast_const(), output_length)];
    if buffers.iter().any(|&(start, length)| length > isize::MAX as usize || (start.is_null() && length > 0)) {
        return WRONG_LENGTH;
    }
    // SAFETY: no slice is made from a null pointer, or longer than a slice may be. The caller promises the rest.
    let call = unsafe {
        Call {
            operation,
            input: if input_length == 0 { &[] } else { slice::from_raw_parts(input, input_length) },
            factors: if factors_length == 0 { &[] } else { slice::from_raw_parts(factors, factors_length) },
            output: if output_length == 0 { &mut [] } else { slice::from_raw_parts_mut(output, output_length) },
        }
    };
    status(|| call.run_on(set))
}

/// A panic leaves only the output half written, and the code says not to read that.
fn status(work: impl FnOnce() -> Result<(), Refusal>) -> i32 {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => DONE,
        Ok(Err(Refusal::Unsupported)) => UNSUPPORTED,
        Ok(Err(Refusal::Length)) => WRONG_LENGTH,
        Ok(Err(Refusal::Value)) => WRONG_VALUE,
        Err(_) => PANICKED,
    }
}

#[cfg(test)]
mod tests;
