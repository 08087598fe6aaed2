"""Over 20 years: the order of the reference policies, and what each habit is worth."""

import time
from typing import Any

import pandas as pd

import imbalance_lab as lab
from imbalance_lab.desk import policies

# Each habit, and a word of the debrief's advice to a policy that lacks it.
HABITS = {
    "drops_leak": "leak",
    "prices": "Price each row",
    "retrains": "a new fraud began",
    "watches": "Watch your inputs",
}
ORDER = [
    "doing nothing",
    "tutorial recipe",
    "course baseline",
    "careful",
    "all-knowing",
]


def one_year(seed: int) -> list[dict[str, Any]]:
    """The rivals, and the careful policy with all its habits or all but one."""
    desk = lab.Desk(seed)
    years = desk.rivals | {"careful": desk.play(policies.careful())}
    for habit in HABITS:
        years[habit] = desk.play(policies.careful(**{habit: False}))
    return [
        {"seed": seed, "policy": name, "saved": year.saved, "skill": year.skill}
        | {habit: word in " ".join(year.advice) for habit, word in HABITS.items()}
        for name, year in years.items()
    ]


def main() -> None:
    start = time.process_time()
    repr(lab.Desk().play(policies.careful()))
    print(f"A year with its debrief: {time.process_time() - start:.1f} CPU s")
    years = pd.DataFrame([row for seed in range(20) for row in one_year(seed)])
    by_policy = years.groupby("policy", sort=False)
    print(by_policy[["saved", "skill"]].agg(["min", "mean", "max"]).round(2))
    saved = years.pivot(index="seed", columns="policy", values="saved")
    steps = saved[ORDER].diff(axis=1).iloc[:, 1:]
    print("Years in which each beats the one before:", (steps > 0).sum().to_dict())
    gains = saved[list(HABITS)].rsub(saved["careful"], axis=0)
    print("What each habit is worth:", gains.agg(["min", "mean", "max"]).T, sep="\n")
    print("Years in which it pays:", (gains > 0).sum().to_dict())
    print("Years in which the debrief names each habit:")
    print(by_policy[list(HABITS)].sum())
