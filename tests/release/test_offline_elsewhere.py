import pytest

from tests.support.hosts import STRICT_POLICY, Host
from tests.support.offline import COPIES, small_site
from tests.support.other_browsers import eventually, firefox, webkit

pytestmark = pytest.mark.release


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_saved_site_updates_runs_with_its_host_gone_and_is_removed(start, tmp_path):
    old, new = (small_site(tmp_path / x, x, rate) for x, rate in (("aardvark", "90%"), ("zebra", "45%")))
    with start(tmp_path) as command:

        def run(script):
            return command("run", script=f"const $ = x => document.querySelector(x); {script}", args=[])

        def reach(state):
            eventually(lambda: run("return $('#page-offline').dataset.state") == state)

        with Host(old, prefix="/a/", gzip=True, policy=STRICT_POLICY, cache_control="no-store") as host:
            command("open", url=host.url)
            reach("unsaved")
            run("$('#page-offline .save').click()")
            reach("ready")
            host.site = new
            eventually(
                lambda: (
                    command("open", url=host.url + "alarms/") or "zebra" in run("return $('main').innerText")
                )
            )
        command("open", url=host.url + "sensors?alarm.prior=0.125#explore")
        eventually(lambda: run("return $('[data-status=ready] [data-value]')?.textContent") == "56.25%")
        assert run("return location.hash") == "#explore"
        reach("ready")
        run("$('#page-offline .remove').click()")
        reach("unsaved")
        assert run(f"return {COPIES}") == []
