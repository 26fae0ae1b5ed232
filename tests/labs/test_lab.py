"""The live view and the player, apart from any one lesson."""

import ast
import asyncio
import gc
import threading
import weakref
from pathlib import Path
from urllib.request import urlopen

import matplotlib as mpl
import numpy as np
import pytest
from markupsafe import Markup
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import nnlib as nn
from nnlib.labs import Lab, Player, asks_for, choice, slider, still
from nnlib.plots.style import STYLE


def pixels(lab):
    return np.asarray(Image.open(urlopen(str(lab.view.picture.value, "ascii"))), dtype=float)


def wave(ax, w):
    x = np.linspace(0, 1, 50)
    ax.plot(x, w * np.sin(9 * x), label=f"w = {w}")
    ax.text(0.5, 0, "middle", bbox={"facecolor": "yellow"})
    ax.annotate(f"{w}", (0.2, 0), (0.3, 0.5), arrowprops={"arrowstyle": "->"})
    ax.legend(loc="upper right")
    ax.set_title(f"title {w}")


def counter(**options):
    def advance(run, gain):
        run.append(run[-1] + gain)
        return len(run) <= 50

    def draw(ax, run):
        ax.plot(run)
        ax.set(xlim=(0, 50), ylim=(0, 200))

    player = Player(lambda first: [first], advance, **options)
    return Lab(draw, player=player, first=slider("a", 0, 9, 0, 1), gain=slider("b", 1, 3, 1, 1))


@pytest.mark.parametrize("limits", [(-3, 3), None])
def test_a_frame_shows_nothing_of_earlier_frames(limits):
    def draw(ax, w):
        wave(ax, w)
        if limits:
            ax.set_ylim(limits)

    lab = Lab(draw, w=slider("w", 0, 3, 1.0))
    first = pixels(lab)
    for w in (3.0, 1.0, 2.0, 1.0, 2.0):
        lab.set(w=w)
    assert np.abs(pixels(lab) - first).max() > 100
    assert np.abs(pixels(lab.set(w=1.0)) - first).max() < 12


def test_a_frame_looks_like_an_ordinary_matplotlib_drawing():
    lab = Lab(wave, w=slider("w", 0, 3, 1.0)).set(w=2.0).set(w=1.0).set(w=2.0).set(w=1.0)
    with mpl.rc_context(STYLE):
        lab.draw_on(figure := Figure())
        (canvas := FigureCanvasAgg(figure)).draw()
    differs = np.abs(np.asarray(canvas.buffer_rgba())[..., :3] - pixels(lab)).max(axis=-1) > 120
    assert differs.mean() < 0.002


def test_a_colour_bar_does_not_pile_up():
    def draw(ax, top):
        ax.figure.colorbar(ax.imshow(np.eye(3), vmax=top))

    lab = Lab(draw, top=slider("top", 1, 3, 1.0))
    first = pixels(lab)
    assert np.array_equal(pixels(lab.set(top=2.0).set(top=1.0)), first)


def test_the_background_is_redrawn_only_for_its_own_controls():
    calls = []
    lab = Lab(
        wave,
        background=lambda ax, level: calls.append(ax.axhline(level)),
        w=slider("w", 0, 3, 1.0),
        level=slider("level", 0, 1, 0.0),
    )
    lab.set(w=2.0).set(level=0.5).set(w=3.0)
    assert len(calls) == 2 and calls[0].axes is None


def test_a_choice_starts_from_a_fresh_figure():
    def draw(ax, kind):
        ax.plot([1, 10, 100])
        if kind == "log":
            ax.set_yscale("log")

    lab = Lab(draw, kind=choice("kind", ["plain", "log"]))
    first = pixels(lab)
    assert np.array_equal(pixels(lab.set(kind="log").set(kind="plain")), first)


def test_an_error_shows_in_the_lab_as_text_and_clears():
    def draw(ax, w):
        if w > 2:
            raise ValueError("<b>too</b> much")
        return "1 < 2 & $x$"

    lab = Lab(draw, w=slider("w", 0, 3, 1.0)).set(w=3.0)
    assert isinstance(lab.error, ValueError) and "&lt;b&gt;too" in lab.view.readout.value
    assert lab.set(w=0.0).error is None and lab.view.readout.value == "1 &lt; 2 &amp; $x$"
    assert still.plain(Markup("<b>w</b><sub>12</sub><sup>(3)</sup> &lt; 1")) == "w₁₂⁽³⁾ < 1"


def test_mistakes_in_making_or_setting_a_lab_are_named():
    with pytest.raises(TypeError, match="'w' is not known as a control"):
        Lab(wave, v=slider("v", 0, 1))
    with pytest.raises(TypeError, match="must be a control"):
        Lab(wave, w=(0, 1))
    lab = Lab(wave, w=slider("w", 0, 3, 1.0))
    with pytest.raises(ValueError, match="from 0 to 3"):
        lab.set(w=7)
    with pytest.raises(TypeError, match="nothing to play"):
        lab.step()


def test_controls_of_advance_act_in_mid_run_and_those_of_start_begin_again():
    lab = counter().step(2).set(gain=3).step()
    assert lab.run == [0, 1, 2, 5]
    assert lab.set(first=7).run == [7]


def test_the_still_shows_the_preview_and_the_live_lab_starts_afresh(monkeypatch):
    shown = []
    monkeypatch.setattr("nnlib.labs.lab.display", lambda bundle, **_: shown.append(bundle))
    for preview in (0, 30):
        (lab := counter(preview=preview))._ipython_display_()
        assert lab.run == [0]
    assert shown[0]["image/png"] != shown[1]["image/png"]
    assert shown[0]["text/plain"] == shown[1]["text/plain"]


def test_a_function_can_ask_for_some_controls_by_a_list_of_names():
    got = []
    start = asks_for("level")(lambda **values: got.append(values) or [])
    controls = {"w": slider("w", 0, 3, 1.0), "level": slider("level", 0, 1, 0.0)}
    Lab(wave, player=Player(start, list.clear), **controls).set(w=2.0).set(level=0.5)
    assert got == [{"level": 0.0}, {"level": 0.5}]
    with pytest.raises(TypeError, match="'level' is not known as a control"):
        Lab(wave, player=Player(start, list.clear), w=slider("w", 0, 3))


def test_a_subclass_hears_each_event_once_and_in_order():
    heard = []

    class Listening(Lab):
        def move(self, name, value):
            heard.append(name)
            super().move(name, value)

        def follow(self, moved):
            heard.append(moved)
            super().follow(moved)

        def paint(self):
            heard.append(self.values["w"])
            super().paint()

        def run_ended(self):
            heard.append("ended")

    player = Player(lambda: [0, 0], lambda run: run.pop() or bool(run))
    controls = {"w": slider("w", 0, 3, 1.0), "b": slider("b", 0, 3, 1.0)}
    lab = Listening(wave, player=player, click=lambda panel, x, y: {"w": x}, **controls)
    lab.set(w=2.0, b=0.0).step().step().click(0, 3.0, 0)
    assert heard == [1.0, "w", "b", {"w", "b"}, 2.0, 2.0, 2.0, "ended", "w", {"w"}, 3.0]


def test_a_subclass_chooses_its_scenes_and_its_captions():
    class Staged(Lab):
        def scene(self):
            return self.values["w"] > 2

        def captions(self, words):
            return ["b"], words.upper()

    def draw(ax, w):
        ax.plot([1, 10, 100])
        if w > 2:
            ax.set_yscale("log")
        return "words"

    lab = Staged(draw, w=slider("w", 0, 3, 1.0), b=slider("b", 0, 3, 2.0))
    first = pixels(lab)
    assert np.array_equal(pixels(lab.set(w=3.0).set(w=1.0)), first)
    assert [text.get_text().split() for text in lab.figure().texts] == [["b", "=", "2"], ["WORDS"]]


def private_names(tree):
    names = {getattr(node, "attr", "") for node in ast.walk(tree)}
    names |= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def test_no_lesson_uses_the_private_parts_of_a_lab():
    def nodes(pattern, kind):
        for file in Path(nn.__file__).parent.glob(pattern):
            tree = ast.parse(file.read_text(encoding="utf-8"))
            yield from (node for node in ast.walk(tree) if isinstance(node, kind))

    private = {each.name: private_names(each) for each in nodes("labs/*.py", ast.ClassDef)}
    subclasses = [
        (each, private[base.id])
        for each in nodes("lessons/*/*.py", ast.ClassDef)
        for base in each.bases
        if getattr(base, "id", None) in private
    ]
    assert len(subclasses) >= 2
    for subclass, inherited in subclasses:
        assert not private_names(subclass) & inherited, subclass.name
    every = private["Lab"] | private["Player"] | private["View"] | private["Canvas"]
    for node in nodes("lessons/*/*.py", ast.Attribute):
        assert node.attr not in every or ast.unparse(node.value) == "self", ast.unparse(node)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def test_one_lab_plays_at_a_time_and_closing_leaves_no_task():
    async def use():
        one, two = counter(pace=30), counter(pace=30)
        one.play()
        await until(lambda: len(one.run) > 2)
        two.play()
        stopped_at = len(one.run)
        await until(lambda: len(two.run) > 3)
        assert len(one.run) == stopped_at and one.view.buttons["play"].description == "Play"
        player = weakref.ref(two.player)
        two.close()
        await until(lambda: len(asyncio.all_tasks()) == 1)
        gc.collect()
        assert player() is None

    asyncio.run(use())


def test_a_retraining_lab_refines_in_the_background(monkeypatch):
    async def use():
        lab = counter(auto=True)
        monkeypatch.setattr("nnlib.labs.lab.WORK", 0)
        assert len(lab.set(gain=2).run) == 2
        await until(lambda: not lab.player.playing)
        assert lab.run[-1] == 100

    asyncio.run(use())


def test_events_from_another_thread_are_drawn_on_the_cells_thread():
    async def use():
        threads = []
        lab = Lab(lambda ax, w: threads.append(threading.get_ident()), w=slider("w", 0, 3, 1.0))
        await asyncio.to_thread(setattr, lab.controls["w"], "value", 2.0)
        await until(lambda: len(threads) >= 2)
        assert set(threads) == {threading.get_ident()}

    asyncio.run(use())


def test_thinning_a_long_curve_keeps_its_spikes():
    errors = np.ones(100_000)
    errors[[777, 54_321]] = 9, 0
    nn.plots.curve(ax := Figure().subplots(), errors)
    epochs, shown = ax.lines[0].get_data()
    assert len(shown) <= 602 and (epochs[shown.argmax()], epochs[shown.argmin()]) == (778, 54_322)
