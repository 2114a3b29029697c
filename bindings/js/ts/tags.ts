// The tags of the values that cross, as in src/values/mod.rs.

export const NULL = 0;
export const FALSE = 1;
export const TRUE = 2;
export const NUMBER = 3;
export const STRING = 4;
export const LIST = 5;
export const OBJECT = 6;
export const END = 7;
export const FIRST_SHAPE = 8;
