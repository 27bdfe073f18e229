//! The mean weight of some dives, and how sure it is. Weights pass the range of a double at n = 220.

use super::Dive;

/// With fewer, the spread of the weights says little about the next ones.
const FEWEST_EFFECTIVE_DIVES: f64 = 20.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) dives: u64,
    /// The logarithm of the largest weight, which is the unit of the sums.
    pub(crate) log_unit: f64,
    pub(crate) sum: f64,
    sum_of_squares: f64,
}

impl Tally {
    pub(crate) fn add(&mut self, dive: Option<&Dive>) {
        self.dives += 1;
        let Some(&Dive { log_weight, .. }) = dive else {
            return;
        };
        if log_weight > self.log_unit || self.sum == 0.0 {
            let scale = (self.log_unit - log_weight).min(0.0).exp();
            self.sum *= scale;
            self.sum_of_squares *= scale * scale;
            self.log_unit = log_weight;
        }
        let weight = (log_weight - self.log_unit).exp();
        self.sum += weight;
        self.sum_of_squares += weight * weight;
    }

    pub(crate) fn log_mean(&self) -> f64 {
        self.log_unit + (self.sum / self.dives as f64).ln()
    }

    /// How many dives of equal weight would be worth as much.
    pub(crate) fn effective(&self) -> f64 {
        self.sum * self.sum / self.sum_of_squares.max(f64::MIN_POSITIVE)
    }

    pub(crate) fn is_reliable(&self) -> bool {
        self.effective() >= FEWEST_EFFECTIVE_DIVES
    }

    /// The 95% margin, as a share of the mean. To first order that is the margin of its logarithm.
    pub(crate) fn margin(&self) -> f64 {
        let dives = self.dives as f64;
        if self.sum == 0.0 {
            return f64::INFINITY;
        }
        let variance = (dives / self.effective() - 1.0).max(0.0) / (dives - 1.0).max(1.0);
        // The rule of three: even if all weights are equal, this share of dives may differ.
        (1.96 * variance.sqrt()).max(3.0 / dives)
    }
}
