//! Seeded property tests against big integers and blst. Each runs on both models, and on every instruction set that
//! the CPU has. Every result of a field operation also has its bounds asserted.

mod curves;
mod fields;
mod g1;
mod gt;
mod plain;

use crate::field::{Doubles, Integers, Job};
use crate::lanes::model::Model;
use crate::{Call, InstructionSet, Operation, Refusal};

/// Every length around the lane count and twice that, and around the points that are worked on at a time.
const LENGTHS: [usize; 14] = [0, 1, 2, 7, 8, 9, 15, 16, 17, 23, 25, 127, 128, 129];

#[derive(Clone, Copy, Debug)]
enum Kind {
    ModelOfDoubles,
    ModelOfIntegers,
    Real(InstructionSet),
}

impl Kind {
    const ALL: [Self; 4] = [
        Self::ModelOfDoubles,
        Self::ModelOfIntegers,
        Self::Real(InstructionSet::Avx2),
        Self::Real(InstructionSet::Ifma),
    ];

    fn run<J: Job>(self, job: J) -> Option<J::Output> {
        match self {
            Self::ModelOfDoubles => Some(job.run::<Doubles<Model>>()),
            Self::ModelOfIntegers => Some(job.run::<Integers<Model>>()),
            Self::Real(set) => set.run(job),
        }
    }
}

/// What the operation gives, which must be the same on all kinds of lanes.
#[track_caller]
fn run(operation: Operation, input: &[u8], factors: &[u8], output_bytes: usize) -> Result<Vec<u8>, Refusal> {
    let mut results = Kind::ALL.into_iter().filter_map(|kind| {
        let mut output = vec![0xa5; output_bytes];
        Some((kind, kind.run(Call { operation, input, factors, output: &mut output })?.map(|()| output)))
    });
    let (_, first) = results.next().unwrap();
    for (kind, result) in results {
        assert!(result == first, "{operation:?} of {} bytes differs on {kind:?}", input.len());
    }
    first
}

#[test]
fn refuses_lengths_that_do_not_fit() {
    for operation in Operation::ALL {
        let input = 2 * operation.element_bytes();
        let (factors, output) = operation.other_bytes(2).unwrap_or((2, 96));
        assert!(run(operation, &vec![0; input], &vec![0; factors], output).is_ok());
        for (input, factors, output) in [
            (input - 1, factors, output),
            (input + 1, factors, output),
            (input + operation.element_bytes(), factors, output),
            (input, factors + 1, output),
            (input, factors, output - 1),
            (input, factors, output + 1),
            (input, factors, 0),
        ] {
            assert_eq!(run(operation, &vec![0; input], &vec![0; factors], output), Err(Refusal::Length));
        }
    }
}

#[test]
fn refuses_more_elements_than_its_limit() {
    let count = crate::MAX_ELEMENTS + 1;
    assert_eq!(run(Operation::G1Test, &vec![0; 96 * count], &[], count), Err(Refusal::Length));
}
