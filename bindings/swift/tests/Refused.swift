// This must not compile, or a later release could break an app by adding a variant.
import Wodloop

func weight(unit: WeightUnit) -> Int {
  switch unit {
  case .kilograms, .pounds: 1
  }
}

let named = WeightUnit.unlisted
