"""Plain nnlib code that repeats a study. The user's text enters it only through `repr`."""

from math import isfinite
from typing import Any

import numpy as np

from nnlib._base.language import _
from nnlib.data.columns import usual_role
from nnlib.tables.study.study import Recipe, Study


def script(opening: str, study: Study, recipe: Recipe, *, unbent: bool = False) -> str:
    """Return code that leaves the test `scores`. `opening` is the code that makes `table`.

    `unbent` fits the linear model to the target as it stands; see `Verdict`.
    """
    halved, settings = study.settings(recipe)
    output = study.prepare.output
    options = "".join(f", {name}={value!r}" for name, value in study.plan.options.items())
    lines = [
        "import numpy as np",
        "",
        "import nnlib as nn",
        "",
        opening,
        f"target = {study.plan.target!r}",
        *_splitting(study),
        "",
        *_roles(study),
        f"prepare = nn.data.Preprocessor(train, target, roles{options})",
        "x, d = prepare.examples(train)",
        "",
        f"net = nn.mlp({study.sizes(recipe)}, 'tanh', {output!r})",
        "history = nn.train(",
        "    net, x, d,",
        "    validation=prepare.examples(validation),",
        f"    learning_rate=nn.falling_rate({recipe.rate!r}, {halved}),",
        *(f"    {name}={value!r}," for name, value in settings.items()),
        ")",
        "",
        *_scoring(study, unbent),
        "print(scores)",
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
    how = "stratify=target, " * (plan.task == "classes") + f"seed={plan.seed}"
    how = how if plan.time is False else "shuffle=False"
    lines.append(f"train, validation, test = nn.data.split(table, {how})")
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


def _scoring(study: Study, unbent: bool) -> list[str]:
    output = study.prepare.output
    constant = "np.full(len(test), train[target].mean())"
    linear = f"nn.data.linear_baseline(x, d, {output!r})"
    answers = "prepare.predictions(linear(x_test))"
    score = "nn.rmse(y, actual)"
    if study.plan.task == "classes":
        constant = f"prepare.predictions(nn.data.constant_baseline(x, d, {output!r})(x_test))"
        score = "float(np.mean(y == actual))"
    elif unbent:
        linear = "nn.data.linear_baseline(x, train[target].to_numpy(float), 'identity')"
        answers = "linear(x_test)[:, 0]"
    return [
        f"linear = {linear}",
        "x_test, actual = prepare.inputs(test), test[target].to_numpy()",
        "predicted = {",
        f"    'constant': {constant},",
        f"    'linear': {answers},",
        "    'network': prepare.predictions(net(x_test)),",
        "}",
        f"scores = {{name: {score} for name, y in predicted.items()}}",
    ]


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    value = value.item() if isinstance(value, np.generic) else value
    return f"float('{value}')" if isinstance(value, float) and not isfinite(value) else repr(value)
