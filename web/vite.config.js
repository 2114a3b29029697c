// The package and the example workouts lie outside this folder.
export default { base: "./", server: { fs: { allow: [".."] } } };
