// This must not compile, or a later release could break an app by adding a variant.
import wodloop.*

fun weight(unit: WeightUnit) = when (unit) { WeightUnit.KILOGRAMS, WeightUnit.POUNDS -> 1 }

fun length(timer: StepTimer) =
    when (timer) {
        is StepTimer.Countdown, is StepTimer.Locked -> 1
        is StepTimer.CountUp, is StepTimer.Proportional -> 2
    }

val named = listOf(WeightUnit.UNLISTED, StepTimer.Unlisted)
