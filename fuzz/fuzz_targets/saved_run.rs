//! Any bytes restore or are refused, and what restores can be viewed, scored and saved again.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wodloop::{Input, Runtime, SavedRun};

fuzz_target!(|bytes: &[u8]| {
    let saved = SavedRun::from_bytes(bytes).ok().or_else(|| serde_json::from_slice(bytes).ok());
    let Some(Ok(mut runtime)) = saved.map(Runtime::restore) else { return };
    let again = Runtime::restore(runtime.save()).expect("a restored run saves soundly");
    assert_eq!((again.view(), again.scores()), (runtime.view(), runtime.scores()));
    let printed = wodloop::parse(&runtime.program().to_string()).expect("any program prints");
    assert_eq!(printed.program.to_workout(), runtime.program().to_workout());
    runtime.handle(Input::Undo, 0, &mut ());
    runtime.history().steps().take(100).for_each(drop);
});
