//! The structs that cross most often, and so cross without the names of their fields.
//!
//! examples/types.rs writes an object literal for each, which JavaScript builds many times faster
//! than an object whose fields are added one by one.

/// Their names in Rust. Each always writes all of its fields.
pub const SHAPES: [&str; 17] = [
    "BlockView",
    "Board",
    "BoardLine",
    "Context",
    "Done",
    "Effort",
    "Frame",
    "LoopState",
    "Measure",
    "Movement",
    "PlanLine",
    "Record",
    "Score",
    "Split",
    "Step",
    "View",
    "Work",
];

/// The position of `name` among the [`SHAPES`].
pub fn position(name: &str) -> Option<u8> {
    /// For each hash, the position of the one name that has it. Any other is out of range.
    const POSITIONS: [u8; 256] = {
        let (mut all, mut position) = ([u8::MAX; 256], 0);
        while position < SHAPES.len() {
            assert!(all[hash(SHAPES[position])] == u8::MAX, "two shapes have one hash");
            all[hash(SHAPES[position])] = position as u8;
            position += 1;
        }
        all
    };
    let position = POSITIONS[hash(name)];
    (SHAPES.get(usize::from(position)) == Some(&name)).then_some(position)
}

#[inline(always)]
const fn hash(name: &str) -> usize {
    match name.as_bytes() {
        [first, second, ..] => (*first as usize * 7 + *second as usize + name.len() * 31) % 256,
        _ => 0,
    }
}
