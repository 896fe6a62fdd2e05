use super::bit_queue::BitReader;

/// How one number of each row is stored: as a count of `step`s from `base`, in `width` bits.
#[derive(Clone, Copy, Debug, Default)]
// Without padding, since headers are much of what a short history of uneven frames costs.
#[repr(C, packed)]
pub struct Column {
    base: i64,
    step: i64,
    width: u8,
    /// Each row first has a bit that says whether the number is other than zero.
    is_sparse: bool,
}

impl Column {
    /// The smallest column that holds these numbers, and the bits that they take in it.
    pub fn best(numbers: impl Iterator<Item = i64> + Clone) -> (Self, usize) {
        let count = numbers.clone().count();
        let dense = Self::around(numbers.clone());
        let dense_bits = count * usize::from(dense.width);
        let others = numbers.filter(|&number| number != 0);
        let other_count = others.clone().count();
        if other_count == count || dense_bits == 0 {
            return (dense, dense_bits);
        }
        let sparse = Self { is_sparse: true, ..Self::around(others) };
        let sparse_bits = count + other_count * usize::from(sparse.width);
        if sparse_bits < dense_bits { (sparse, sparse_bits) } else { (dense, dense_bits) }
    }

    fn around(mut numbers: impl Iterator<Item = i64>) -> Self {
        let first = numbers.next().unwrap_or(0);
        let mut least = first;
        let mut most = first;
        let mut step = 0;
        for number in numbers {
            least = least.min(number);
            most = most.max(number);
            if step != 1 {
                step = common_divisor((number - first).abs(), step);
            }
        }
        let steps = (most - least).checked_div(step).unwrap_or(0);
        let width = (i64::BITS - steps.leading_zeros()) as u8;
        // Spare codes go on both sides, so that the numbers to come are likelier to fit.
        let spare = (1 << width) - 1 - steps;
        Self { base: least - spare / 2 * step, step, width, is_sparse: false }
    }

    pub fn takes_no_bits(self) -> bool {
        self.width == 0 && !self.is_sparse
    }

    /// The bits for a number and how many they are, if it fits.
    pub fn encode(self, number: i64) -> Option<(u64, u8)> {
        if self.is_sparse && number == 0 {
            return Some((0, 1));
        }
        let offset = number - self.base;
        let steps = if self.step > 1 { offset / self.step } else { offset };
        let flag = u8::from(self.is_sparse);
        (steps * self.step == offset && steps >> self.width == 0)
            .then(|| ((steps as u64) << flag | u64::from(flag), self.width + flag))
    }

    #[inline(always)]
    pub fn read(self, bits: &mut BitReader<'_>) -> i64 {
        if self.takes_no_bits() {
            self.base
        } else if self.is_sparse && bits.read(1) == 0 {
            0
        } else {
            self.base + bits.read(self.width) as i64 * self.step
        }
    }
}

fn common_divisor(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
