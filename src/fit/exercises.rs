//! Garmin's exercise for each movement that has one, and the titles that a watch shows for them.

use alloc::collections::BTreeMap;
use alloc::string::String;

use rustyfit::profile::mesgdef::ExerciseTitle;
use rustyfit::profile::typedef::{self, ExerciseCategory};

use super::file::{self, Messages, TEXT_BYTES};
use crate::catalogue;

/// A category, and a number within it.
type Exercise = (u16, u16);

/// The exercises of one file, each of which needs a title.
#[derive(Default)]
pub struct Titles<'a> {
    by_name: BTreeMap<(&'a str, bool), Exercise>,
    titles: BTreeMap<Exercise, String>,
}

impl<'a> Titles<'a> {
    /// Garmin's exercise for the movement `name`, or else one of the file's own. A lift that
    /// `has_two` weights is not the barbell's.
    pub fn exercise(&mut self, name: &'a str, has_two: bool) -> (ExerciseCategory, u16) {
        let own = (ExerciseCategory::UNKNOWN.0, self.titles.len().min(file::MOST_INDEXED) as u16);
        let (category, number) = *self.by_name.entry((name, has_two)).or_insert_with(|| {
            let is_another = has_two && catalogue::describe(name).is_a_barbell_lift();
            let known = catalogue::id(name)
                .filter(|_| !is_another)
                .and_then(|id| EXERCISES.iter().find(|it| it.0 == id));
            let (id, exercise) = known.copied().unwrap_or(("Work", own));
            // An `easy run` and a `hard run` are one exercise, whose title must suit both.
            let plain = |title: &mut String| *title = id.replace('-', " ");
            self.titles.entry(exercise).and_modify(plain).or_insert_with(|| name.into());
            exercise
        });
        (ExerciseCategory(category), number)
    }

    pub fn write(self, file: &mut Messages<'_>) {
        for (position, ((category, exercise_name), title)) in self.titles.into_iter().enumerate() {
            file.add(ExerciseTitle {
                message_index: file::index(position),
                exercise_category: ExerciseCategory(category),
                exercise_name,
                wkt_step_name: [file::cut(&title, TEXT_BYTES)].into(),
                ..ExerciseTitle::new()
            });
        }
    }
}

/// Makes a list of each id with its exercise, from `CATEGORY, Names { id => NAME, … }`.
macro_rules! exercises {
    ($($category:ident, $names:ident { $($id:literal => $name:ident,)* })*) => {
        &[$($(($id, (ExerciseCategory::$category.0, typedef::$names::$name.0)),)*)*]
    };
}

/// Only the very same movement is listed, since a log counts it under Garmin's name.
static EXERCISES: &[(&str, Exercise)] = exercises! {
    SQUAT, SquatExerciseName {
        "air-squat" => AIR_SQUAT, "squat" => SQUAT, "back-squat" => BARBELL_BACK_SQUAT,
        "front-squat" => BARBELL_FRONT_SQUAT, "overhead-squat" => OVERHEAD_SQUAT,
        "box-squat" => BARBELL_BOX_SQUAT, "zercher-squat" => ZERCHER_SQUAT,
        "goblet-squat" => GOBLET_SQUAT, "dumbbell-squat" => DUMBBELL_SQUAT,
        "dumbbell-front-squat" => DUMBBELL_FRONT_SQUAT,
        "dumbbell-overhead-squat" => OVERHEAD_DUMBBELL_SQUAT,
        "kettlebell-front-squat" => KETTLEBELL_SQUAT, "sumo-squat" => SUMO_SQUAT,
        "pistol" => PISTOL_SQUAT, "wall-sit" => BODY_WEIGHT_WALL_SQUAT, "leg-press" => LEG_PRESS,
        "thruster" => THRUSTERS, "dumbbell-thruster" => DUMBBELL_THRUSTERS,
        "wall-ball" => WALL_BALL, "squat-snatch" => BARBELL_SQUAT_SNATCH,
        "hang-squat-snatch" => BARBELL_HANG_SQUAT_SNATCH,
        "dumbbell-squat-snatch" => DUMBBELL_SQUAT_SNATCH,
        "dumbbell-squat-clean" => DUMBBELL_SQUAT_CLEAN,
        "american-kettlebell-swing" => KETTLEBELL_SWING_OVERHEAD, "box-step-up" => STEP_UP,
        "dumbbell-box-step-up" => DUMBBELL_STEP_UP, "dumbbell-box-step-over" => DUMBBELL_STEPOVER,
    }
    LUNGE, LungeExerciseName {
        "lunge" => LUNGE, "walking-lunge" => WALKING_LUNGE, "lateral-lunge" => SIDE_LUNGE,
        "overhead-lunge" => OVERHEAD_LUNGE, "back-rack-lunge" => BARBELL_LUNGE,
        "dumbbell-lunge" => DUMBBELL_LUNGE, "dumbbell-walking-lunge" => WALKING_DUMBBELL_LUNGE,
        "dumbbell-overhead-walking-lunge" => DUMBBELL_OVERHEAD_WALKING_LUNGE,
    }
    CALF_RAISE, CalfRaiseExerciseName { "calf-raise" => STANDING_CALF_RAISE, }
    LEG_CURL, LegCurlExerciseName { "leg-curl" => LEG_CURL, "good-morning" => GOOD_MORNING, }
    DEADLIFT, DeadliftExerciseName {
        "deadlift" => BARBELL_DEADLIFT, "sumo-deadlift" => SUMO_DEADLIFT,
        "romanian-deadlift" => ROMANIAN_DEADLIFT, "stiff-leg-deadlift" => STRAIGHT_LEG_DEADLIFT,
        "trap-bar-deadlift" => TRAP_BAR_DEADLIFT, "dumbbell-deadlift" => DUMBBELL_DEADLIFT,
        "kettlebell-deadlift" => KETTLEBELL_DEADLIFT,
        "sumo-deadlift-high-pull" => SUMO_DEADLIFT_HIGH_PULL, "rack-pull" => RACK_PULL,
    }
    HIP_RAISE, HipRaiseExerciseName {
        "hip-thrust" => BARBELL_HIP_THRUST_WITH_BENCH, "glute-bridge" => HIP_RAISE,
        "kettlebell-swing" => KETTLEBELL_SWING,
    }
    HIP_STABILITY, HipStabilityExerciseName { "dead-bug" => DEAD_BUG, }
    HYPEREXTENSION, HyperextensionExerciseName { "superman" => SUPERMAN_FROM_FLOOR, }
    OLYMPIC_LIFT, OlympicLiftExerciseName {
        "clean" => CLEAN, "power-clean" => BARBELL_POWER_CLEAN,
        "squat-clean" => BARBELL_SQUAT_CLEAN, "hang-power-clean" => BARBELL_HANG_POWER_CLEAN,
        "hang-squat-clean" => BARBELL_HANG_SQUAT_CLEAN, "high-pull" => BARBELL_HIGH_PULL,
        "clean-and-jerk" => CLEAN_AND_JERK, "squat-clean-and-jerk" => SQUAT_CLEAN_AND_JERK,
        "clean-and-press" => CLEAN_AND_PRESS, "push-jerk" => PUSH_JERK, "split-jerk" => SPLIT_JERK,
        "snatch" => SNATCH, "power-snatch" => BARBELL_POWER_SNATCH,
        "hang-power-snatch" => BARBELL_HANG_POWER_SNATCH, "dumbbell-snatch" => DUMBBELL_SNATCH,
        "dumbbell-hang-snatch" => DUMBBELL_HANG_SNATCH, "dumbbell-clean" => DUMBBELL_CLEAN,
        "dumbbell-clean-and-jerk" => DUMBBELL_POWER_CLEAN_AND_JERK,
        "kettlebell-snatch" => SINGLE_ARM_KETTLEBELL_SNATCH,
        "medicine-ball-clean" => MEDICINE_BALL_CLEAN,
    }
    SHOULDER_PRESS, ShoulderPressExerciseName {
        "shoulder-press" => BARBELL_SHOULDER_PRESS, "push-press" => BARBELL_PUSH_PRESS,
        "arnold-press" => ARNOLD_PRESS, "dumbbell-shoulder-press" => DUMBBELL_SHOULDER_PRESS,
        "dumbbell-push-press" => DUMBBELL_PUSH_PRESS,
    }
    BENCH_PRESS, BenchPressExerciseName {
        "bench-press" => BARBELL_BENCH_PRESS, "incline-bench-press" => INCLINE_BARBELL_BENCH_PRESS,
        "close-grip-bench-press" => CLOSE_GRIP_BARBELL_BENCH_PRESS,
        "floor-press" => BARBELL_FLOOR_PRESS, "dumbbell-bench-press" => DUMBBELL_BENCH_PRESS,
        "dumbbell-floor-press" => DUMBBELL_FLOOR_PRESS,
    }
    LATERAL_RAISE, LateralRaiseExerciseName {
        "lateral-raise" => DUMBBELL_LATERAL_RAISE, "front-raise" => FRONT_RAISE,
        "reverse-fly" => BENT_OVER_LATERAL_RAISE, "muscle-up" => MUSCLE_UP,
        "ring-muscle-up" => RING_MUSCLE_UP, "bar-muscle-up" => BAR_MUSCLE_UP,
        "ring-dip" => RING_DIP, "rope-climb" => ROPE_CLIMB, "wall-walk" => WALL_WALK,
        "wall-slide" => WALL_SLIDE,
    }
    FLYE, FlyeExerciseName { "chest-fly" => DUMBBELL_FLYE, }
    CURL, CurlExerciseName {
        "biceps-curl" => DUMBBELL_BICEPS_CURL, "hammer-curl" => DUMBBELL_HAMMER_CURL,
    }
    TRICEPS_EXTENSION, TricepsExtensionExerciseName {
        "triceps-pushdown" => TRICEPS_PRESSDOWN, "skull-crusher" => LYING_EZ_BAR_TRICEPS_EXTENSION,
        "dip" => BODY_WEIGHT_DIP, "bench-dip" => BENCH_DIP, "weighted-dip" => WEIGHTED_DIP,
    }
    SHRUG, ShrugExerciseName { "shrug" => BARBELL_SHRUG, "upright-row" => UPRIGHT_ROW, }
    ROW, RowExerciseName {
        "bent-over-row" => BARBELL_ROW, "dumbbell-row" => DUMBBELL_ROW,
        "renegade-row" => RENEGADE_ROW, "seated-row" => SEATED_CABLE_ROW, "face-pull" => FACE_PULL,
        "ring-row" => RING_ROW, "inverted-row" => INVERTED_ROW, "row" => INDOOR_ROW,
    }
    PULL_UP, PullUpExerciseName {
        "pull-up" => PULL_UP, "kipping-pull-up" => KIPPING_PULL_UP,
        "jumping-pull-up" => JUMPING_PULL_UPS, "banded-pull-up" => BANDED_PULL_UPS,
        "weighted-pull-up" => WEIGHTED_PULL_UP, "l-pull-up" => L_PULL_UP, "chin-up" => CHIN_UP,
        "burpee-pull-up" => BURPEE_PULL_UP, "lat-pulldown" => LAT_PULLDOWN,
    }
    PUSH_UP, PushUpExerciseName {
        "push-up" => PUSH_UP, "hand-release-push-up" => HAND_RELEASE_PUSH_UP,
        "knee-push-up" => KNEELING_PUSH_UP, "diamond-push-up" => DIAMOND_PUSH_UP,
        "pike-push-up" => PIKE_PUSH_UP, "clapping-push-up" => CLAPPING_PUSH_UP,
        "ring-push-up" => RING_PUSH_UP, "handstand-push-up" => HANDSTAND_PUSH_UP,
        "kipping-handstand-push-up" => KIPPING_HANDSTAND_PUSH_UP,
    }
    TOTAL_BODY, TotalBodyExerciseName {
        "burpee" => BURPEE, "burpee-over-bar" => TOTAL_BODY_BURPEE_OVER_BAR,
        "burpee-box-jump" => BURPEE_BOX_JUMP, "burpee-box-jump-over" => BURPEE_BOX_JUMP_OVER,
        "up-down" => SQUAT_THRUSTS, "man-maker" => MAN_MAKERS,
    }
    CORE, CoreExerciseName {
        "back-extension" => GHD_BACK_EXTENSIONS, "turkish-get-up" => TURKISH_GET_UP,
        "windmill" => KETTLEBELL_WINDMILL, "inchworm" => INCHWORM,
        "russian-twist" => RUSSIAN_TWIST, "l-sit" => L_SIT,
        "ab-wheel-rollout" => KNEELING_AB_WHEEL,
    }
    CRUNCH, CrunchExerciseName {
        "crunch" => CRUNCH, "bicycle-crunch" => BICYCLE_CRUNCH, "toes-to-bar" => TOES_TO_BAR,
        "knees-to-elbows" => KNEES_TO_ELBOW, "flutter-kick" => FLUTTER_KICKS,
        "hollow-rock" => HOLLOW_ROCK,
    }
    LEG_RAISE, LegRaiseExerciseName {
        "hanging-knee-raise" => HANGING_KNEE_RAISE, "hanging-leg-raise" => HANGING_LEG_RAISE,
        "leg-raise" => LYING_STRAIGHT_LEG_RAISE,
    }
    SIT_UP, SitUpExerciseName {
        "sit-up" => SIT_UP, "ghd-sit-up" => GHD_SIT_UPS, "weighted-sit-up" => WEIGHTED_SIT_UP,
        "v-up" => V_UP,
    }
    PLANK, PlankExerciseName {
        "plank" => PLANK, "side-plank" => SIDE_PLANK, "mountain-climber" => MOUNTAIN_CLIMBER,
        "bear-crawl" => BEAR_CRAWL, "shoulder-tap" => STRAIGHT_ARM_PLANK_WITH_SHOULDER_TOUCH,
    }
    PLYO, PlyoExerciseName {
        "box-jump" => BOX_JUMP, "box-jump-over" => BOX_JUMP_OVERS, "jump-squat" => JUMP_SQUAT,
        "jumping-lunge" => ALTERNATING_JUMP_LUNGE, "ball-slam" => MEDICINE_BALL_SLAM,
    }
    CARDIO, CardioExerciseName {
        "double-under" => DOUBLE_UNDER, "triple-under" => TRIPLE_UNDER, "jump-rope" => JUMP_ROPE,
        "crossover" => JUMP_ROPE_CROSSOVER, "jumping-jack" => JUMPING_JACKS,
    }
    CARRY, CarryExerciseName {
        "farmers-carry" => FARMERS_CARRY, "overhead-carry" => OVERHEAD_CARRY,
    }
    SANDBAG, SandbagExerciseName { "sandbag-clean" => CLEAN, "sandbag-carry" => FRONT_CARRY, }
    SLED, SledExerciseName { "sled-push" => PUSH, "sled-drag" => FORWARD_DRAG, }
    TIRE, TireExerciseName { "tire-flip" => FLIP, }
    BANDED_EXERCISES, BandedExercisesExerciseName { "band-pull-apart" => PULL_APART, }
    RUN, RunExerciseName { "run" => RUN, "jog" => JOG, "walk" => WALK, "sprint" => SPRINT, }
    BIKE, BikeExerciseName { "bike" => BIKE, }
    INDOOR_BIKE, IndoorBikeExerciseName { "air-bike" => AIR_BIKE, "bike-erg" => STATIONARY_BIKE, }
    WARM_UP, WarmUpExerciseName {
        "arm-circle" => ARM_CIRCLES, "hip-circle" => HIP_CIRCLES,
        "leg-swing" => FORWARD_AND_BACKWARD_LEG_SWINGS, "thoracic-rotation" => THORACIC_ROTATION,
        "scorpion" => SCORPION, "cat-cow" => STRETCH_CAT_COW, "childs-pose" => STRETCH_CHILDS_POSE,
        "pigeon-stretch" => STRETCH_PIGEON_POSE, "calf-stretch" => STRETCH_CALF,
        "hamstring-stretch" => STRETCH_HAMSTRING, "quad-stretch" => STRETCH_QUAD,
        "hip-flexor-stretch" => STRETCH_LUNGING_HIP_FLEXOR, "lat-stretch" => STRETCH_LAT,
        "chest-stretch" => STRETCH_PECTORAL, "butterfly-stretch" => STRETCH_BUTTERFLY,
        "cobra-stretch" => STRETCH_COBRA, "90-90-stretch" => STRETCH_90_90,
    }
    POSE, PoseExerciseName {
        "downward-dog" => DOWNWARD_FACING_DOG, "lizard-stretch" => LIZARD,
        "thread-the-needle" => THREAD_THE_NEEDLE, "forward-fold" => STANDING_FORWARD_BEND,
    }
};

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_row_is_of_a_known_movement_and_an_exercise_of_its_own() {
        let (mut ids, mut exercises) = (BTreeSet::new(), BTreeSet::new());
        for &(id, exercise) in EXERCISES {
            assert_eq!(catalogue::id(id), Some(id));
            assert!(ids.insert(id) && exercises.insert(exercise), "{id}");
        }
    }
}
