"""The Arduino handheld, in the simulator's own time."""
import generated_maps
from report import GoalResult, print_by_size
from context import Context, Size, map_those_that_fit, run_json


def measure(context: Context) -> list[GoalResult]:
    """boot, a key's answer and the frame rate, on the simulated Arduino"""

    def figures(size: Size) -> dict[str, float]:
        world = generated_maps.world(context, size.of(generated_maps.WORLD_MAPS))
        watched = run_json(context.build / "input-latency-arduino", world)
        return {"Power-on to the world, ms": watched["boot"] * 1000,
                "A key to the end of its first frame, ms": watched["press"] * 1000,
                "Walking, frames a second": watched["rate"]}

    print_by_size("Arduino", context.sizes, map_those_that_fit(figures, context.sizes))
    return []
