//! A linear support vector machine with squared hinge loss, fitted by dual coordinate descent (Hsieh et al., 2008).
//!
//! It only adds, multiplies and divides, so every machine arrives at the same weights.

const ROUNDS: usize = 30;
/// A prime above any number of examples. Stepping by it visits them all, in an order that mixes the files.
const STRIDE: usize = 100_003;

/// The number and the value of each feature.
pub(crate) type Vector = Vec<(usize, f32)>;

/// A higher `cost` fits the examples more closely.
pub(crate) fn fit(examples: &[(&Vector, bool)], features: usize, cost: f32) -> Vec<f32> {
    let slack = 0.5 / cost;
    let curvatures: Vec<f32> =
        examples.iter().map(|(vector, _)| vector.iter().map(|(_, value)| value * value).sum::<f32>() + slack).collect();
    let (mut weights, mut duals) = (vec![0.0_f32; features], vec![0.0_f32; examples.len()]);
    for step in 0..ROUNDS * examples.len() {
        let at = (step * STRIDE + step / examples.len()) % examples.len();
        let (vector, is_positive) = examples[at];
        let sign = if is_positive { 1.0 } else { -1.0 };
        let margin: f32 = vector.iter().map(|&(feature, value)| weights[feature] * value).sum();
        let dual = (duals[at] - (sign * margin - 1.0 + slack * duals[at]) / curvatures[at]).max(0.0);
        let change = sign * (dual - duals[at]);
        duals[at] = dual;
        if change != 0.0 {
            vector.iter().for_each(|&(feature, value)| weights[feature] += change * value);
        }
    }
    weights
}
