import base64

import pytest

from tests.support.browser import FORMULA_FAULTS
from tests.support.hosts import STRICT_POLICY, Host
from tests.support.other_browsers import eventually, firefox, webkit

pytestmark = pytest.mark.release

RIGHT_ARROW = "\ue014"


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_slider_moves_the_answer(start, site, tmp_path):
    """Leaves screenshot.png in pytest's temporary folder, for a look at the MathML and the sliders."""
    with Host(site, policy=STRICT_POLICY) as host, start(tmp_path) as command:

        def run(script):
            return command("run", script=f"const lab = document.querySelector('#alarm'); {script}", args=[])

        def answer():
            return run(
                "return lab.dataset.status == 'ready' && lab.querySelector('[data-value]').textContent"
            )

        command("resize", width=1366, height=950)
        # No slider stops at 45.5%, so only Python can answer from here on.
        command("open", url=host.url + "update-beliefs/?alarm.prior=0.15&alarm.detection=0.455#alarm")
        assert eventually(answer) == "61.63%"
        run("lab.querySelector('[data-for=prior]').focus()")
        press = [{"type": kind, "value": RIGHT_ARROW} for kind in ("keyDown", "keyUp")]
        command("act", actions=[{"type": "key", "id": "keyboard", "actions": press}])
        eventually(lambda: answer() == "69.47%")
        assert run("return document.documentElement.dataset.python") == "ready"
        (tmp_path / "screenshot.png").write_bytes(base64.b64decode(command("screenshot")))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_formulas_are_drawn_rightly_and_fit_a_phone(start, notes, tmp_path):
    with Host(notes) as host, start(tmp_path) as command:
        command("open", url=host.url + "maths/")
        # Their windows do not go as narrow as a phone.
        command("run", script="document.querySelector('main').style.width = '343px'", args=[])
        assert eventually(lambda: command("run", script="return document.fonts.status == 'loaded'", args=[]))
        assert command("run", script=f"return ({FORMULA_FAULTS})()", args=[]) == []
