"""Run the checks in order, and find what each answer would mean."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from imbalance_lab.own_data.checks import groups, time
from imbalance_lab.own_data.checks.blank_labels import blank_labels
from imbalance_lab.own_data.checks.falls import QuickModel
from imbalance_lab.own_data.checks.give_aways import give_aways, sharp_limits
from imbalance_lab.own_data.checks.oversampling import oversampling
from imbalance_lab.own_data.contest.candidates import Candidate
from imbalance_lab.own_data.contest.predictions import held_out, quick_scores
from imbalance_lab.own_data.contest.training import Trainer
from imbalance_lab.own_data.evaluation.summary import Evaluation, pays
from imbalance_lab.own_data.questions import Answer, Question, with_figures
from imbalance_lab.own_data.setup import Setup


def ask_about_columns(told: Setup) -> tuple[list[Question], Setup]:
    """The questions that need no model, and the setup that is cautious about them."""
    questions = [blank_labels(told.rows, told.spec), give_aways(told)]
    setup = cautious(told, questions)
    questions += [sharp_limits(setup), oversampling(setup)]
    return [question for question in questions if question], setup


def ask_about_rows(loose: Setup, quick: QuickModel) -> tuple[list[Question], Setup]:
    """The questions about groups and time, and the setup that is cautious about them.

    Each check starts from the splits that the earlier ones have made stricter, so one
    cause raises one question. Those that name the cause best go first.
    """
    questions: list[Question] = []
    setup = loose
    for check in (
        groups.named_groups,
        time.ordered,
        groups.unnamed_groups,
        time.bunched,
    ):
        question = check(setup, quick)
        if question and question.code not in [asked.code for asked in questions]:
            questions.append(question)
            setup = cautious(setup, [question])
    return questions, setup


def cautious(setup: Setup, questions: list[Question] | list[Question | None]) -> Setup:
    """The same table, under the answers that are assumed while these are open."""
    for question in questions:
        if question and question.assumed is not None:
            setup = setup.assuming(**question.answers[question.assumed].arguments)
    return setup


def with_outcomes(
    questions: list[Question],
    read_as: Callable[[dict[str, Any]], Setup],
    assumed: Evaluation,
    chosen: Candidate,
    trainer: Trainer,
) -> list[Question]:
    """Cross-validate the chosen candidate under each answer that is not ``assumed``.

    ``read_as`` sets the table up with some more arguments. The other questions keep
    their assumed answers.
    """

    def scored(answer: Answer, others: list[Question]) -> Answer:
        if not answer.arguments:
            return answer
        try:
            setup = cautious(read_as(answer.arguments), others)
            found = trainer.cross_validate([chosen], setup)[chosen]
        except (ValueError, KeyError):  # Under this answer, no model can be tested.
            return answer
        scores = quick_scores(found, setup)
        held = held_out(scores, found, setup)
        return with_figures(answer, held, pays(held))

    done = []
    for question in questions:
        others = [other for other in questions if other is not question]
        answers = [
            with_figures(answer, assumed.held_out, assumed.pays)
            if place == question.assumed
            else scored(answer, others)
            for place, answer in enumerate(question.answers)
        ]
        done.append(replace(question, answers=answers))
    return done
