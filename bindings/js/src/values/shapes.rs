//! The structs that cross most often, and so cross without the names of their fields.
//!
//! examples/types.rs writes an object literal for each, which JavaScript builds many times faster
//! than an object whose fields are added one by one.

/// The name of each in Rust, and how many fields it has. The build fails if a count is wrong.
pub const SHAPES: [(&str, usize); 17] = [
    ("BlockView", 14),
    ("Board", 4),
    ("BoardLine", 4),
    ("Context", 6),
    ("Done", 3),
    ("Effort", 15),
    ("Frame", 7),
    ("LoopState", 8),
    ("Measure", 2),
    ("Movement", 13),
    ("PlanLine", 4),
    ("Record", 9),
    ("Score", 33),
    ("Split", 5),
    ("Step", 19),
    ("View", 17),
    ("Work", 4),
];

/// The position among the [`SHAPES`] of the struct called `name`, if it writes all of its `fields`.
pub fn position(name: &str, fields: usize) -> Option<u8> {
    /// For each hash, the position of the one name that has it. Any other is out of range.
    const POSITIONS: [u8; 256] = {
        let (mut all, mut position) = ([u8::MAX; 256], 0);
        while position < SHAPES.len() {
            assert!(all[hash(SHAPES[position].0)] == u8::MAX, "two shapes have one hash");
            all[hash(SHAPES[position].0)] = position as u8;
            position += 1;
        }
        all
    };
    let position = POSITIONS[hash(name)];
    (SHAPES.get(usize::from(position)) == Some(&(name, fields))).then_some(position)
}

#[inline(always)]
const fn hash(name: &str) -> usize {
    match name.as_bytes() {
        [first, second, ..] => (*first as usize * 7 + *second as usize + name.len() * 31) % 256,
        _ => 0,
    }
}
