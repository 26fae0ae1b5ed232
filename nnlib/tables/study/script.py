"""Plain nnlib code that repeats a study. The user's text enters it only through `repr`."""

from math import isfinite
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib.data.columns import usual_role
from nnlib.tables.study.study import Recipe, Study
from nnlib.tables.study.verdict import Verdict


def script(opening: str, verdict: Verdict, recipe: Recipe) -> str:
    """Return code that leaves the test `scores`. `opening` is the code that makes `table`."""
    study, plan = verdict.study, verdict.study.plan
    halved, settings = study.settings(recipe)
    decays, epochs, patience = (settings.pop(name) for name in ("l2", "epochs", "patience"))
    options = "".join(f", {name}={value!r}" for name, value in plan.options.items())
    one_each = _("a network for each; the validation rows choose")
    lines = [
        "import numpy as np",
        *(["import pandas as pd"] if plan.groups is not None else []),
        "",
        "import nnlib as nn",
        "",
        opening,
        f"target = {plan.target!r}",
        *_splitting(study),
        "",
        *_roles(study),
        f"prepare = nn.data.Preprocessor(train, target, roles{options})",
        "x, d = prepare.examples(train)",
        "held_out = prepare.examples(validation)",
        "",
        f"decays = {decays}  # {one_each}",
        f"untrained = nn.mlp({study.sizes(recipe)}, 'tanh', prepare.output)",
        "nets = nn.stack([untrained] * len(decays))",
        "steps = dict(",
        f"    learning_rate=nn.falling_rate({recipe.rate!r}, {halved}),",
        *(f"    {name}={value!r}," for name, value in settings.items()),
        ")",
        "history = nn.train(",
        f"    nets, x, d, **steps, l2=decays, validation=held_out, epochs={epochs}, "
        f"patience={patience}",
        ")",
        "net = nets[history.best_network]",
        "",
        *_scoring(verdict, options),
        "print(scores)",
        *(_folds(verdict, recipe, options) if verdict.folds else []),
    ]
    return "\n".join(lines) + "\n"


def _splitting(study: Study) -> list[str]:
    plan, lines = study.plan, []
    if plan.dropped:
        finite = ".replace([np.inf, -np.inf], np.nan)" * (plan.train[plan.target].dtype.kind == "f")
        lines.append(f"table = table[table[target]{finite}.notna()]")
    if codes := plan.missing.get(plan.target):
        lines.append(f"table = table[~table[target].isin({codes!r})]")
    if plan.spellings:
        lines.append("table = table.astype({target: object})")
        lines.append(f"table[target] = table[target].replace({plan.spellings!r})")
    if isinstance(plan.time, str):
        lines.append(
            f"table = table.sort_values({plan.time!r}, kind='stable', na_position='first')"
        )
    how = ["stratify=target"] if plan.task == "classes" else []
    if plan.groups is not None:
        rows = f"table.drop(columns={plan.identifiers!r})" if plan.identifiers else "table"
        lines.append(f"repeats = pd.util.hash_pandas_object({rows}, index=False).to_numpy()")
        how.append("groups=repeats")
    how = [*how, f"seed={plan.seed}"] if plan.time is False else ["shuffle=False"]
    lines.append(f"train, validation, test = nn.data.split(table, {', '.join(how)})")
    if len(study.validation) < len(plan.validation):
        lines.append("validation = validation[validation[target].isin(train[target])]")
    return lines


def _roles(study: Study) -> list[str]:
    plan = study.plan
    unusual = [
        f"    {name!r}: {_literal(role)},"
        for name, role in plan.roles.items()
        if name == plan.target or role != usual_role(plan.train[name])
    ]
    comment = _("the other columns keep the role that their type suggests")
    return [f"roles = {{  # {comment}", *unusual, "}"]


def _scoring(verdict: Verdict, options: str) -> list[str]:
    lines, examples, held_out = [], "x, d", "held_out"
    answers = "prepare.predictions(linear(x_test))"
    if verdict.rival.plain:
        examples, held_out = "*plain.examples(train)", "plain.examples(validation)"
        answers = "plain.predictions(linear(plain.inputs(test)))"
        lines = [
            f"plain_roles = roles | {verdict.rival.plain!r}  # {_('these suit the linear model')}",
            f"plain = nn.data.Preprocessor(train, target, plain_roles{options})",
        ]
    constant, score = (
        "np.full(len(test), train[target].to_numpy(float).mean())",
        "nn.rmse(y, actual)",
    )
    if verdict.classes:
        constant = "prepare.predictions(nn.data.constant_baseline(x, d, prepare.output)(x_test))"
        score = "float(np.mean(y == actual))"
    return [
        *lines,
        f"l2 = nn.data.linear_decay({examples}, prepare.output, {held_out})",
        f"linear = nn.data.linear_baseline({examples}, prepare.output, l2)",
        "",
        "x_test, actual = prepare.inputs(test), test[target].to_numpy()",
        "predicted = {",
        f"    'constant': {constant},",
        f"    'linear': {answers},",
        "    'network': prepare.predictions(net(x_test)),",
        "}",
        f"scores = {{name: {score} for name, y in predicted.items()}}",
        *(_ranking(verdict) if verdict.ranking else []),
    ]


def _ranking(verdict: Verdict) -> list[str]:
    prepare = verdict.study.prepare
    label = prepare.classes.index(verdict.positive)
    chance = f"net(x_test)[:, [{label}]]" if prepare.outputs > 1 else "net(x_test)"
    chance = f"1 - {chance}" if (prepare.outputs, label) == (1, 0) else chance
    return [
        f"auc = nn.auc({chance}, actual == prepare.classes[{label}])",
        f"print('AUC', prepare.classes[{label}], auc)",
    ]


def _folds(verdict: Verdict, recipe: Recipe, options: str) -> list[str]:
    plan = verdict.study.plan
    options += "" if plan.groups is None else ", groups=repeats"
    options += "" if plan.time is False else ", in_time=True"
    units = [recipe.units] * recipe.layers
    roles = "plain_roles" if verdict.rival.plain else "roles"
    return [
        "",
        f"# {_('One split is too small to decide, so cross-validation does.')}",
        f"same = dict(seed={plan.seed}{options})",
        "folds = {",
        "    'linear': nn.data.cross_validate(",
        f"        table, target, nn.data.linear_baseline, roles={roles}, **same, l2=l2",
        "    ),",
        "    'network': nn.data.cross_validate(",
        f"        table, target, roles=roles, **same, units={units}, **steps,",
        "        l2=decays[history.best_network], epochs=max(history.best_epoch, 1),",
        "    ),",
        "}",
        "for name, result in folds.items():",
        f"    print(name, nn.{'accuracy' if verdict.classes else 'rmse'}(result.y, result.d))",
    ]


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    value = value.item() if isinstance(value, np.generic) else value
    return f"float('{value}')" if isinstance(value, float) and not isfinite(value) else repr(value)
