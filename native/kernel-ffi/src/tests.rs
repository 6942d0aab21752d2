//! Fuzzing of the entry point. Each buffer is an allocation of exactly its length, so that a sanitizer sees any access
//! beyond it. `stress/kernel` runs this for longer, under AddressSanitizer and Valgrind.

use super::*;
use fastrand::Rng;
use std::ptr::{null, null_mut};

fn run(set: u32, operation: u32, input: &[u8], factors: &[u8], output_length: usize) -> (i32, Vec<u8>) {
    let (input, factors) = (Box::<[u8]>::from(input), Box::<[u8]>::from(factors));
    let mut output = vec![0; output_length];
    let (a, b, out) = (input.as_ptr(), factors.as_ptr(), output.as_mut_ptr());
    // SAFETY: each pointer comes with its buffer's length.
    (unsafe { idsig_kernel_run(set, operation, a, input.len(), b, factors.len(), out, output_length) }, output)
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

/// Random bytes would hardly ever get past the first check, so the elements are drawn from some that do.
fn acceptable(set: u32, operation: Operation, rng: &mut Rng) -> Vec<Vec<u8>> {
    let decompress = match operation {
        Operation::G1Test | Operation::G1Sum | Operation::G1TernarySums => Some(Operation::G1Decompress),
        Operation::P256Sum => Some(Operation::P256Decompress),
        _ => None,
    };
    if let Some(decompress) = decompress {
        let input = acceptable(set, decompress, rng).concat();
        let (_, points) = run(set, decompress as u32, &input, &[], 16 * operation.element_bytes());
        return points.chunks(operation.element_bytes()).map(Vec::from).collect();
    }
    let mut byte = |i: usize| match operation {
        Operation::G1Decompress if i == 0 => rng.u8(0x80..0xc0),
        Operation::P256Decompress if i == 0 => rng.u8(2..4),
        Operation::GtTest | Operation::GtWindows if i.is_multiple_of(48) => rng.u8(..0x1a),
        _ => rng.u8(..),
    };
    (0..16).map(|_| (0..operation.element_bytes()).map(&mut byte).collect()).collect()
}

fn spoil(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..=bytes.len());
    match rng.u8(..20) {
        0 => bytes.truncate(at),
        1 => bytes.extend(vec![rng.u8(..); rng.usize(1..100)]),
        2 => bytes[at..].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.u8(..8)),
        3 => bytes[at..].iter_mut().take(rng.usize(..100)).for_each(|byte| *byte = 0xff),
        _ => {}
    }
}

#[test]
fn answers_any_call_without_a_panic_and_alike_on_each_instruction_set() {
    let sets: Vec<u32> = (0..2).filter(|&set| run(set, 0, &[], &[], 0).0 == DONE).collect();
    let Some(&first) = sets.first() else { return eprintln!("this CPU has no instruction set to fuzz") };
    let rng = &mut Rng::with_seed(setting("IDSIG_FUZZ_SEED", 1));
    let mut seen = [[0; 6]; Operation::ALL.len()];
    for turn in 0..setting("IDSIG_FUZZ_CALLS", 900) as usize {
        let number = turn % Operation::ALL.len();
        let operation = Operation::ALL[number];
        let most = if rng.u8(..20) == 0 { 600 } else { 20 };
        let (count, variety) = (rng.usize(..most), rng.usize(1..=16));
        let elements = acceptable(first, operation, rng);
        let mut input: Vec<u8> = (0..count).flat_map(|_| elements[rng.usize(..variety)].clone()).collect();

        let (passes, places, scalar_bytes) = (rng.usize(1..30), rng.u32(1..=5), rng.usize(..=40));
        let (factors, output) = operation.other_bytes(count).unwrap_or((passes * count, passes * places as usize * 96));
        let largest = (3i32.pow(places) / 2) as i8;
        let mut factors: Vec<u8> = (0..factors)
            .map(|i| match operation {
                Operation::G1TernarySums => rng.i8(-largest..=largest) as u8,
                _ => rng.u8(..) * u8::from(i % 32 < scalar_bytes),
            })
            .collect();
        let mut output = vec![0; output];
        [&mut input, &mut factors, &mut output].into_iter().for_each(|bytes| spoil(bytes, rng));

        let results: Vec<_> = sets.iter().map(|&set| run(set, number as u32, &input, &factors, output.len())).collect();
        assert!(results.iter().all(|result| *result == results[0]), "call {turn}");
        assert!([DONE, WRONG_LENGTH, WRONG_VALUE].contains(&results[0].0), "call {turn}");
        seen[number][results[0].0 as usize] += 1;
    }
    println!("instruction sets {sets:?}; calls by operation and code {seen:?}");
    assert!(seen.iter().all(|codes| codes[DONE as usize] > 0 && codes[WRONG_LENGTH as usize] > 0));
}

#[test]
fn refuses_unknown_numbers() {
    assert_eq!(run(2, 0, &[], &[], 0).0, UNSUPPORTED);
    assert_eq!(run(u32::MAX, 0, &[], &[], 0).0, UNSUPPORTED);
    assert_eq!(run(0, Operation::ALL.len() as u32, &[], &[], 0).0, NO_SUCH_OPERATION);
}

#[test]
fn refuses_a_null_buffer_or_a_negative_length_without_touching_it() {
    let mut bytes = [0; 96];
    let some = bytes.as_mut_ptr();
    // SAFETY: a null pointer is allowed, and the impossible length is refused before any use.
    let codes = unsafe {
        [
            idsig_kernel_run(0, 0, null(), 48, null(), 0, some, 96),
            idsig_kernel_run(0, 0, some, 48, null(), 0, null_mut(), 96),
            idsig_kernel_run(0, 3, some, 0, null(), 32, some, 96),
            idsig_kernel_run(0, 0, some, -48isize as usize, null(), 0, null_mut(), 0),
        ]
    };
    assert_eq!(codes, [WRONG_LENGTH; 4]);
}

#[test]
fn turns_a_panic_into_a_code() {
    assert_eq!(status(|| panic!("on purpose")), PANICKED);
}
