//! The movements that wodloop knows. Hosts keep their ids, so an id is never renamed or removed.

use super::entry::{Dimension, Equipment, Loading, Row};

/// Makes a list of rows: `id | other spellings => equipment, loading, dimensions`.
///
/// Each row needs a spelling in the form that `spelling::key` gives. A test checks that.
macro_rules! table {
    ($($id:literal $(| $spelling:literal)* => $with:ident, $loading:ident, $($takes:ident)|+;)*) => {
        &[$(Row {
            spellings: &[$id $(, $spelling)*],
            equipment: Equipment::$with,
            loading: Loading::$loading,
            dimensions: $(Dimension::$takes as u8)|+,
        }),*]
    };
}

pub const MOVEMENTS: &[Row] = table! {
    // Squats and lunges
    "air-squat" | "bodyweight-squat" => Floor, Unloaded, Reps;
    "squat" => Floor, Either, Reps;
    "back-squat" | "bs" | "barbell-squat" => Barbell, Loaded, Reps;
    "front-squat" | "fs" => Barbell, Loaded, Reps;
    "overhead-squat" => Barbell, Loaded, Reps;
    "box-squat" => Barbell, Loaded, Reps;
    "zercher-squat" => Barbell, Loaded, Reps;
    "goblet-squat" | "kettlebell-goblet-squat" | "dumbbell-goblet-squat"
        => HandWeight, Loaded, Reps;
    "dumbbell-squat" => Dumbbell, Loaded, Reps;
    "dumbbell-front-squat" => Dumbbell, Loaded, Reps;
    "dumbbell-overhead-squat" => Dumbbell, Loaded, Reps;
    "kettlebell-front-squat" => Kettlebell, Loaded, Reps;
    "sandbag-squat" => Sandbag, Loaded, Reps;
    "split-squat" => Floor, Unloaded, Reps;
    "bulgarian-split-squat" | "rear-foot-elevated-split-squat" => Floor, Either, Reps;
    "cossack-squat" | "cossack" => Floor, Unloaded, Reps;
    "sumo-squat" => Floor, Unloaded, Reps;
    "jump-squat" | "jumping-squat" | "squat-jump" | "jumping-air-squat" => Floor, Unloaded, Reps;
    "pistol" | "pistol-squat" | "single-leg-squat" | "one-legged-squat" => Floor, Unloaded, Reps;
    "wall-sit" => Floor, Unloaded, Time;
    "squat-hold" => Floor, Unloaded, Time;
    "leg-press" => Machine, Loaded, Reps;
    "leg-extension" => Machine, Loaded, Reps;
    "leg-curl" | "hamstring-curl" => Machine, Loaded, Reps;
    "calf-raise" => Floor, Unloaded, Reps;
    "lunge" | "forward-lunge" => Floor, Unloaded, Reps | Distance;
    "walking-lunge" | "lunge-walk" => Floor, Unloaded, Reps | Distance;
    "reverse-lunge" | "step-back-lunge" | "back-lunge" => Floor, Unloaded, Reps;
    "lateral-lunge" | "side-lunge" => Floor, Unloaded, Reps;
    "jumping-lunge" | "jump-lunge" | "split-jump" => Floor, Unloaded, Reps;
    "overhead-lunge" => Barbell, Loaded, Reps | Distance;
    "overhead-walking-lunge" => Plate, Loaded, Reps | Distance;
    "front-rack-lunge" => Barbell, Loaded, Reps | Distance;
    "back-rack-lunge" => Barbell, Loaded, Reps | Distance;
    "goblet-lunge" => HandWeight, Loaded, Reps | Distance;
    "dumbbell-lunge" => Dumbbell, Loaded, Reps | Distance;
    "dumbbell-walking-lunge" => Dumbbell, Loaded, Reps | Distance;
    "dumbbell-overhead-walking-lunge" => Dumbbell, Loaded, Reps | Distance;

    // Hinges
    "deadlift" | "dl" | "dead-lift" | "conventional-deadlift" => Barbell, Loaded, Reps;
    "sumo-deadlift" => Barbell, Loaded, Reps;
    "romanian-deadlift" | "rdl" => Barbell, Loaded, Reps;
    "stiff-leg-deadlift" | "stiff-legged-deadlift" => Barbell, Loaded, Reps;
    "deficit-deadlift" => Barbell, Loaded, Reps;
    "trap-bar-deadlift" | "hex-bar-deadlift" => Barbell, Loaded, Reps;
    "single-leg-deadlift" => HandWeight, Loaded, Reps;
    "suitcase-deadlift" => HandWeight, Loaded, Reps;
    "dumbbell-deadlift" => Dumbbell, Loaded, Reps;
    "kettlebell-deadlift" => Kettlebell, Loaded, Reps;
    "sumo-deadlift-high-pull" | "sdhp" | "sdlhp" => Barbell, Loaded, Reps;
    "kettlebell-sumo-deadlift-high-pull" => Kettlebell, Loaded, Reps;
    "rack-pull" => Barbell, Loaded, Reps;
    "good-morning" => Barbell, Either, Reps;
    "hip-thrust" => Barbell, Loaded, Reps;
    "glute-bridge" | "hip-bridge" => Floor, Unloaded, Reps | Time;
    "back-extension" | "ghd-back-extension" => Machine, Unloaded, Reps;
    "hip-extension" | "ghd-hip-extension" => Machine, Unloaded, Reps;
    "glute-ham-raise" | "ghr" => Machine, Unloaded, Reps;
    "reverse-hyper" => Machine, Unloaded, Reps;
    "nordic-curl" => Floor, Unloaded, Reps;
    "kettlebell-swing" | "kbs" | "swing" => Kettlebell, Loaded, Reps;
    "russian-kettlebell-swing" | "rkbs" | "kettlebell-russian-swing" => Kettlebell, Loaded, Reps;
    "american-kettlebell-swing" | "akbs" => Kettlebell, Loaded, Reps;
    "dumbbell-swing" => Dumbbell, Loaded, Reps;

    // Olympic lifts
    "clean" => Barbell, Loaded, Reps;
    "power-clean" | "pc" => Barbell, Loaded, Reps;
    "squat-clean" | "full-clean" => Barbell, Loaded, Reps;
    "hang-clean" => Barbell, Loaded, Reps;
    "hang-power-clean" | "hpc" => Barbell, Loaded, Reps;
    "hang-squat-clean" => Barbell, Loaded, Reps;
    "muscle-clean" => Barbell, Loaded, Reps;
    "clean-pull" => Barbell, Loaded, Reps;
    "high-pull" => Barbell, Loaded, Reps;
    "clean-and-jerk" | "c-and-j" | "cj" | "cnj" | "clean-jerk" => Barbell, Loaded, Reps;
    "power-clean-and-jerk" => Barbell, Loaded, Reps;
    "squat-clean-and-jerk" => Barbell, Loaded, Reps;
    "clean-and-press" => Barbell, Loaded, Reps;
    "jerk" => Barbell, Loaded, Reps;
    "push-jerk" | "pj" | "power-jerk" => Barbell, Loaded, Reps;
    "split-jerk" => Barbell, Loaded, Reps;
    "snatch" => Barbell, Loaded, Reps;
    "power-snatch" => Barbell, Loaded, Reps;
    "squat-snatch" | "full-snatch" => Barbell, Loaded, Reps;
    "hang-snatch" => Barbell, Loaded, Reps;
    "hang-power-snatch" | "hps" => Barbell, Loaded, Reps;
    "hang-squat-snatch" => Barbell, Loaded, Reps;
    "muscle-snatch" => Barbell, Loaded, Reps;
    "snatch-pull" => Barbell, Loaded, Reps;
    "snatch-balance" => Barbell, Loaded, Reps;
    "thruster" => Barbell, Loaded, Reps;
    "cluster" | "squat-clean-thruster" => Barbell, Loaded, Reps;
    "ground-to-overhead" | "g2oh" | "gtoh" | "g2o" => Barbell, Loaded, Reps;
    "shoulder-to-overhead" | "s2oh" | "stoh" | "s2o" => Barbell, Loaded, Reps;
    "bear-complex" => Barbell, Loaded, Reps;

    // Presses and arms
    "shoulder-press" | "press" | "strict-press" | "overhead-press" | "military-press" | "ohp"
        => Barbell, Loaded, Reps;
    "push-press" | "pp" => Barbell, Loaded, Reps;
    "sots-press" | "sot-press" => Barbell, Loaded, Reps;
    "z-press" => Barbell, Loaded, Reps;
    "bench-press" | "bench" => Barbell, Loaded, Reps;
    "incline-bench-press" => Barbell, Loaded, Reps;
    "close-grip-bench-press" => Barbell, Loaded, Reps;
    "floor-press" => Barbell, Loaded, Reps;
    "landmine-press" => Barbell, Loaded, Reps;
    "arnold-press" => Dumbbell, Loaded, Reps;
    "dumbbell-shoulder-press" | "dumbbell-strict-press" => Dumbbell, Loaded, Reps;
    "dumbbell-push-press" => Dumbbell, Loaded, Reps;
    "dumbbell-bench-press" => Dumbbell, Loaded, Reps;
    "dumbbell-floor-press" => Dumbbell, Loaded, Reps;
    "kettlebell-press" => Kettlebell, Loaded, Reps;
    "kettlebell-push-press" => Kettlebell, Loaded, Reps;
    "lateral-raise" => Dumbbell, Loaded, Reps;
    "front-raise" => Dumbbell, Loaded, Reps;
    "chest-fly" | "dumbbell-fly" => Dumbbell, Loaded, Reps;
    "reverse-fly" | "rear-delt-fly" => Dumbbell, Loaded, Reps;
    "biceps-curl" | "bicep-curl" | "curl" => Dumbbell, Loaded, Reps;
    "hammer-curl" => Dumbbell, Loaded, Reps;
    "triceps-extension" | "tricep-extension" => Dumbbell, Loaded, Reps;
    "triceps-pushdown" | "tricep-pushdown" => Machine, Loaded, Reps;
    "skull-crusher" => Barbell, Loaded, Reps;
    "shrug" => Barbell, Loaded, Reps;
    "bent-over-row" | "barbell-row" | "barbell-bent-over-row" => Barbell, Loaded, Reps;
    "pendlay-row" => Barbell, Loaded, Reps;
    "upright-row" => Barbell, Loaded, Reps;
    "dumbbell-row" => Dumbbell, Loaded, Reps;
    "renegade-row" => Dumbbell, Loaded, Reps;
    "gorilla-row" => Kettlebell, Loaded, Reps;
    "seated-row" | "cable-row" => Machine, Loaded, Reps;
    "lat-pulldown" | "lat-pull-down" => Machine, Loaded, Reps;
    "face-pull" => Band, Unloaded, Reps;
    "band-pull-apart" | "pull-apart" => Band, Unloaded, Reps;
    "pallof-press" => Band, Unloaded, Reps;

    // Dumbbells, kettlebells and odd objects
    "dumbbell-snatch" | "dumbbell-power-snatch" => Dumbbell, Loaded, Reps;
    "dumbbell-hang-snatch" | "dumbbell-hang-power-snatch" => Dumbbell, Loaded, Reps;
    "dumbbell-squat-snatch" => Dumbbell, Loaded, Reps;
    "dumbbell-clean" => Dumbbell, Loaded, Reps;
    "dumbbell-power-clean" => Dumbbell, Loaded, Reps;
    "dumbbell-squat-clean" => Dumbbell, Loaded, Reps;
    "dumbbell-hang-clean" => Dumbbell, Loaded, Reps;
    "dumbbell-hang-power-clean" => Dumbbell, Loaded, Reps;
    "dumbbell-hang-squat-clean" => Dumbbell, Loaded, Reps;
    "dumbbell-clean-and-jerk" => Dumbbell, Loaded, Reps;
    "dumbbell-hang-clean-and-jerk" => Dumbbell, Loaded, Reps;
    "dumbbell-push-jerk" => Dumbbell, Loaded, Reps;
    "dumbbell-thruster" => Dumbbell, Loaded, Reps;
    "dumbbell-shoulder-to-overhead" => Dumbbell, Loaded, Reps;
    "devil-press" | "dumbbell-devil-press" => Dumbbell, Loaded, Reps;
    "man-maker" | "manmaker" => Dumbbell, Loaded, Reps;
    "kettlebell-snatch" => Kettlebell, Loaded, Reps;
    "kettlebell-clean" => Kettlebell, Loaded, Reps;
    "kettlebell-jerk" => Kettlebell, Loaded, Reps;
    "kettlebell-clean-and-jerk" | "long-cycle" => Kettlebell, Loaded, Reps;
    "kettlebell-clean-and-press" => Kettlebell, Loaded, Reps;
    "kettlebell-thruster" => Kettlebell, Loaded, Reps;
    "turkish-get-up" | "tgu" | "get-up" => HandWeight, Loaded, Reps;
    "windmill" => HandWeight, Loaded, Reps;
    "halo" => HandWeight, Loaded, Reps;
    "wall-ball" | "wall-ball-shot" => Ball, Loaded, Reps | Height;
    "ball-slam" | "slam-ball" | "medicine-ball-slam" => Ball, Loaded, Reps;
    "medicine-ball-clean" => Ball, Loaded, Reps;
    "ball-over-shoulder" | "d-ball-over-shoulder" => Ball, Loaded, Reps;
    "sandbag-clean" => Sandbag, Loaded, Reps;
    "sandbag-over-shoulder" => Sandbag, Loaded, Reps;
    "tire-flip" | "tyre-flip" => Floor, Unloaded, Reps | Distance;
    "battle-rope" => Floor, Unloaded, Reps | Time;

    // Carries and sleds
    "farmers-carry" | "farmer-carry" | "farmer-walk" => HandWeight, Loaded, Distance | Time;
    "suitcase-carry" => HandWeight, Loaded, Distance | Time;
    "overhead-carry" | "waiter-walk" | "waiter-carry" => HandWeight, Loaded, Distance | Time;
    "front-rack-carry" => HandWeight, Loaded, Distance | Time;
    "farmers-hold" | "farmer-hold" => HandWeight, Loaded, Time;
    "sandbag-carry" => Sandbag, Loaded, Distance | Time;
    "plate-carry" => Plate, Loaded, Distance | Time;
    "yoke-carry" => Sled, Loaded, Distance;
    "sled-push" | "prowler-push" => Sled, Loaded, Distance;
    "sled-pull" => Sled, Loaded, Distance;
    "sled-drag" => Sled, Loaded, Distance;
    "ruck" | "ruck-march" => Vest, Loaded, Distance | Time;

    // Bar, rings and rope
    "pull-up" => Bar, Unloaded, Reps;
    "strict-pull-up" => Bar, Unloaded, Reps;
    "kipping-pull-up" => Bar, Unloaded, Reps;
    "butterfly-pull-up" => Bar, Unloaded, Reps;
    "jumping-pull-up" => Bar, Unloaded, Reps;
    "banded-pull-up" => Bar, Unloaded, Reps;
    "weighted-pull-up" => Bar, Loaded, Reps;
    "l-pull-up" | "l-sit-pull-up" => Bar, Unloaded, Reps;
    "scapular-pull-up" | "scap-pull-up" => Bar, Unloaded, Reps;
    "chest-to-bar-pull-up" | "chest-to-bar" | "c2b" | "ctb" | "c2b-pull-up" | "ctb-pull-up"
        => Bar, Unloaded, Reps;
    "strict-chest-to-bar-pull-up" => Bar, Unloaded, Reps;
    "chin-up" => Bar, Unloaded, Reps;
    "pullover" | "pull-over" => Bar, Unloaded, Reps;
    "muscle-up" | "mu" => Rings, Unloaded, Reps;
    "ring-muscle-up" | "rmu" => Rings, Unloaded, Reps;
    "bar-muscle-up" | "bmu" => Bar, Unloaded, Reps;
    "strict-muscle-up" => Rings, Unloaded, Reps;
    "toes-to-bar" | "toe-to-bar" | "t2b" | "ttb" => Bar, Unloaded, Reps;
    "strict-toes-to-bar" | "strict-toe-to-bar" => Bar, Unloaded, Reps;
    "toes-to-ring" | "toe-to-ring" | "t2r" => Rings, Unloaded, Reps;
    "knees-to-elbows" | "knee-to-elbow" | "elbow-to-knee" | "k2e" | "kte" => Bar, Unloaded, Reps;
    "hanging-knee-raise" | "knee-raise" | "knee-to-chest" => Bar, Unloaded, Reps;
    "hanging-leg-raise" => Bar, Unloaded, Reps;
    "kip-swing" | "beat-swing" => Bar, Unloaded, Reps;
    "dead-hang" | "bar-hang" => Bar, Unloaded, Time;
    "skin-the-cat" | "skin-cat" => Rings, Unloaded, Reps;
    "ring-row" => Rings, Unloaded, Reps;
    "inverted-row" => Bar, Unloaded, Reps;
    "dip" | "bar-dip" => Bar, Unloaded, Reps;
    "ring-dip" => Rings, Unloaded, Reps;
    "strict-ring-dip" => Rings, Unloaded, Reps;
    "bench-dip" | "box-dip" => Box, Unloaded, Reps;
    "weighted-dip" => Bar, Loaded, Reps;
    "ring-push-up" => Rings, Unloaded, Reps;
    "ring-support" | "ring-support-hold" => Rings, Unloaded, Time;
    "rope-climb" => Rope, Unloaded, Reps | Height;
    "legless-rope-climb" => Rope, Unloaded, Reps | Height;
    "pegboard" | "pegboard-ascent" => Bar, Unloaded, Reps;

    // On the floor
    "push-up" | "press-up" => Floor, Unloaded, Reps;
    "hand-release-push-up" | "hrpu" | "hr-push-up" => Floor, Unloaded, Reps;
    "knee-push-up" => Floor, Unloaded, Reps;
    "diamond-push-up" => Floor, Unloaded, Reps;
    "pike-push-up" => Floor, Unloaded, Reps;
    "deficit-push-up" => Floor, Unloaded, Reps | Height;
    "clapping-push-up" | "clap-push-up" => Floor, Unloaded, Reps;
    "scapular-push-up" | "scap-push-up" => Floor, Unloaded, Reps;
    "handstand-push-up" | "hspu" => Floor, Unloaded, Reps;
    "strict-handstand-push-up" | "shspu" => Floor, Unloaded, Reps;
    "kipping-handstand-push-up" => Floor, Unloaded, Reps;
    "deficit-handstand-push-up" => Floor, Unloaded, Reps | Height;
    "handstand-hold" | "handstand" => Floor, Unloaded, Time;
    "handstand-descent" => Floor, Unloaded, Reps | Time;
    "front-scale" | "scale" => Floor, Unloaded, Time;
    "back-scale" => Floor, Unloaded, Time;
    "handstand-walk" | "hsw" => Floor, Unloaded, Distance | Time;
    "wall-walk" | "wall-climb" => Floor, Unloaded, Reps;
    "shoulder-tap" => Floor, Unloaded, Reps;
    "burpee" => Floor, Unloaded, Reps;
    "bar-facing-burpee" | "bfb" => Floor, Unloaded, Reps;
    "burpee-over-bar" | "bar-over-burpee" | "over-bar-burpee" | "lateral-burpee-over-bar"
        => Floor, Unloaded, Reps;
    "burpee-over-dumbbell" | "lateral-burpee-over-dumbbell" => Floor, Unloaded, Reps;
    "burpee-over-rower" | "over-rower-burpee" => Floor, Unloaded, Reps;
    "burpee-to-target" | "target-burpee" => Floor, Unloaded, Reps | Height;
    "burpee-pull-up" | "pull-up-burpee" => Bar, Unloaded, Reps;
    "burpee-muscle-up" => Rings, Unloaded, Reps;
    "burpee-broad-jump" => Floor, Unloaded, Reps | Distance;
    "up-down" | "sprawl" => Floor, Unloaded, Reps;
    "mountain-climber" => Floor, Unloaded, Reps | Time;
    "bear-crawl" => Floor, Unloaded, Distance | Time;
    "crab-walk" => Floor, Unloaded, Distance | Time;
    "duck-walk" => Floor, Unloaded, Distance | Time;
    "quadrupedal-movement" | "qm" => Floor, Unloaded, Distance | Time;
    "inchworm" | "inch-worm" | "hand-walk" | "handwalk" => Floor, Unloaded, Reps | Distance;
    "forward-roll" => Floor, Unloaded, Reps;

    // Trunk
    "sit-up" | "abmat-sit-up" | "ab-mat-sit-up" => Floor, Unloaded, Reps;
    "ghd-sit-up" | "ghd" => Machine, Unloaded, Reps;
    "weighted-sit-up" => Plate, Loaded, Reps;
    "v-up" => Floor, Unloaded, Reps;
    "tuck-up" => Floor, Unloaded, Reps;
    "crunch" => Floor, Unloaded, Reps;
    "bicycle-crunch" => Floor, Unloaded, Reps;
    "leg-raise" => Floor, Unloaded, Reps;
    "flutter-kick" => Floor, Unloaded, Reps | Time;
    "toe-touch" => Floor, Unloaded, Reps;
    "russian-twist" => Floor, Unloaded, Reps;
    "dead-bug" | "deadbug" => Floor, Unloaded, Reps;
    "bird-dog" => Floor, Unloaded, Reps;
    "hollow-rock" => Floor, Unloaded, Reps | Time;
    "hollow-hold" | "hollow-body-hold" => Floor, Unloaded, Time;
    "arch-hold" | "superman-hold" => Floor, Unloaded, Time;
    "superman" => Floor, Unloaded, Reps | Time;
    "plank" | "plank-hold" | "front-plank" | "forearm-plank" => Floor, Unloaded, Time;
    "side-plank" => Floor, Unloaded, Time;
    "copenhagen-plank" => Floor, Unloaded, Time;
    "l-sit" | "l-sit-hold" => Floor, Unloaded, Time;
    "ab-wheel-rollout" | "ab-rollout" | "ab-wheel" => Floor, Unloaded, Reps;
    "windshield-wiper" => Floor, Unloaded, Reps;
    "floor-wiper" => Barbell, Loaded, Reps;

    // Jumps
    "box-jump" | "bj" => Box, Unloaded, Reps | Height;
    "box-jump-over" | "bjo" => Box, Unloaded, Reps | Height;
    "burpee-box-jump" => Box, Unloaded, Reps | Height;
    "burpee-box-jump-over" | "bbjo" => Box, Unloaded, Reps | Height;
    "burpee-box-get-over" => Box, Unloaded, Reps | Height;
    "box-step-up" | "step-up" => Box, Unloaded, Reps | Height;
    "box-step-over" | "step-over" => Box, Unloaded, Reps | Height;
    "dumbbell-box-step-up" | "dumbbell-step-up" => Dumbbell, Loaded, Reps | Height;
    "dumbbell-box-step-over" => Dumbbell, Loaded, Reps | Height;
    "broad-jump" => Floor, Unloaded, Reps | Distance;
    "precision-jump" | "precision" => Floor, Unloaded, Reps | Distance;
    "tuck-jump" => Floor, Unloaded, Reps;
    "skater-jump" | "skater" => Floor, Unloaded, Reps;
    "jumping-jack" | "star-jump" => Floor, Unloaded, Reps | Time;
    "high-knee" => Floor, Unloaded, Reps | Time | Distance;
    "butt-kick" => Floor, Unloaded, Reps | Time | Distance;
    "single-under" | "su" => JumpRope, Unloaded, Reps | Time;
    "double-under" | "du" | "dub" => JumpRope, Unloaded, Reps | Time;
    "triple-under" => JumpRope, Unloaded, Reps;
    "crossover" => JumpRope, Unloaded, Reps;
    "jump-rope" | "skipping" => JumpRope, Unloaded, Reps | Time;

    // Running, ergs and the pool
    "run" | "running" => Floor, Unloaded, Distance | Time;
    "jog" | "jogging" => Floor, Unloaded, Distance | Time;
    "walk" | "walking" => Floor, Unloaded, Distance | Time;
    "hike" | "hiking" => Floor, Unloaded, Distance | Time;
    "treadmill" => Machine, Unloaded, Distance | Time;
    "fartlek" => Floor, Unloaded, Distance | Time;
    "sprint" => Floor, Unloaded, Distance | Time;
    "hill-sprint" => Floor, Unloaded, Distance | Time;
    "stride" => Floor, Unloaded, Reps | Distance | Time;
    "shuttle-run" | "shuttle" | "shuttle-sprint" => Floor, Unloaded, Reps | Distance;
    "row" | "rowing" | "rower" | "row-erg" => Machine, Unloaded, Distance | Time | Calories;
    "ski" | "ski-erg" | "skierg" | "skiing" => Machine, Unloaded, Distance | Time | Calories;
    "bike" | "biking" | "cycling" | "ride" | "riding" | "spin" => Machine, Unloaded, Distance | Time | Calories;
    "air-bike" | "assault-bike" | "assault-air-bike" | "echo-bike" | "airdyne"
        => Machine, Unloaded, Distance | Time | Calories;
    "bike-erg" | "bikeerg" | "c2-bike" => Machine, Unloaded, Distance | Time | Calories;
    "elliptical" => Machine, Unloaded, Distance | Time | Calories;
    "swim" | "swimming" => Floor, Unloaded, Distance | Time;
    "paddle" => Machine, Unloaded, Distance | Time | Calories;
    "freestyle" | "front-crawl" => Floor, Unloaded, Distance | Time;
    "backstroke" => Floor, Unloaded, Distance | Time;
    "breaststroke" => Floor, Unloaded, Distance | Time;
    "butterfly" => Floor, Unloaded, Distance | Time;

    // Stretches and mobility
    "pigeon-stretch" | "pigeon" | "pigeon-pose" => Mat, Unloaded, Time;
    "couch-stretch" => Mat, Unloaded, Time;
    "samson-stretch" => Mat, Unloaded, Reps | Time;
    "calf-stretch" => Mat, Unloaded, Time;
    "hamstring-stretch" => Mat, Unloaded, Time;
    "quad-stretch" => Mat, Unloaded, Time;
    "hip-flexor-stretch" => Mat, Unloaded, Time;
    "lat-stretch" => Mat, Unloaded, Time;
    "chest-stretch" | "pec-stretch" => Mat, Unloaded, Time;
    "wrist-stretch" => Mat, Unloaded, Time;
    "frog-stretch" => Mat, Unloaded, Time;
    "butterfly-stretch" => Mat, Unloaded, Time;
    "pike-stretch" | "seated-pike-stretch" => Mat, Unloaded, Time;
    "lizard-stretch" | "lizard-pose" => Mat, Unloaded, Time;
    "cobra-stretch" | "cobra" => Mat, Unloaded, Time;
    "90-90-stretch" | "90-90" | "90-90-hip-stretch" => Mat, Unloaded, Reps | Time;
    "childs-pose" | "child-pose" => Mat, Unloaded, Time;
    "downward-dog" | "down-dog" => Mat, Unloaded, Reps | Time;
    "forward-fold" => Mat, Unloaded, Time;
    "cat-cow" => Mat, Unloaded, Reps | Time;
    "worlds-greatest-stretch" | "world-greatest-stretch" => Mat, Unloaded, Reps | Time;
    "thread-the-needle" | "thread-needle" => Mat, Unloaded, Reps | Time;
    "scorpion" | "scorpion-stretch" => Mat, Unloaded, Reps | Time;
    "thoracic-rotation" => Mat, Unloaded, Reps | Time;
    "snow-angel" | "prone-snow-angel" => Mat, Unloaded, Reps;
    "wall-slide" => Mat, Unloaded, Reps;
    "pass-through" | "pvc-pass-through" | "shoulder-dislocate" => Mat, Unloaded, Reps;
    "arm-circle" => Mat, Unloaded, Reps | Time;
    "hip-circle" => Mat, Unloaded, Reps | Time;
    "leg-swing" => Mat, Unloaded, Reps | Time;
    "foam-roll" | "foam-rolling" => Mat, Unloaded, Time;
};

/// Words that tell what kind of movement a name is, but name none themselves. They give no id.
pub const FAMILIES: &[Row] = table! {
    "carry" => HandWeight, Loaded, Distance | Time;
    "complex" => Barbell, Loaded, Reps;
    "lift" => Barbell, Loaded, Reps;
    "raise" => Floor, Unloaded, Reps;
    "extension" => Floor, Unloaded, Reps;
    "fly" => Floor, Unloaded, Reps;
    "rotation" => Floor, Unloaded, Reps;
    "twist" => Floor, Unloaded, Reps;
    "circle" => Floor, Unloaded, Reps;
    "pull" => Floor, Unloaded, Reps | Distance;
    "push" => Floor, Unloaded, Reps | Distance;
    "drag" => Floor, Unloaded, Reps | Distance;
    "crawl" => Floor, Unloaded, Distance | Time;
    "march" => Floor, Unloaded, Reps | Distance | Time;
    "climb" => Floor, Unloaded, Reps | Height;
    "jump" => Floor, Unloaded, Reps | Distance | Height;
    "hop" => Floor, Unloaded, Reps | Distance | Height;
    "skip" => Floor, Unloaded, Reps | Distance;
    "step" => Floor, Unloaded, Reps | Distance | Height;
    "kick" => Floor, Unloaded, Reps | Distance;
    "roll" => Floor, Unloaded, Reps;
    "rock" => Floor, Unloaded, Reps;
    "slam" => Floor, Unloaded, Reps;
    "throw" => Floor, Unloaded, Reps;
    "flip" => Floor, Unloaded, Reps;
    "tap" => Floor, Unloaded, Reps;
    "bridge" => Floor, Unloaded, Reps | Time;
    "hold" => Floor, Unloaded, Time;
    "hang" => Bar, Unloaded, Time;
    "pose" => Mat, Unloaded, Time;
    "stretch" | "stretching" => Mat, Unloaded, Time;
    "ab" | "core" | "cardio" => Floor, Unloaded, Reps | Time;
    "drill" => Floor, Unloaded, Reps | Distance | Time;
    "practice" => Floor, Unloaded, Reps | Distance | Time;
};
