"""The page in headless Chromium. With DEMO_SCREENSHOT set to a path, the first test also saves a picture there."""

import os
import shutil
import socket
from urllib.parse import urlsplit

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
if CHROMIUM is None:
    pytest.skip("Chromium is not on the PATH", allow_module_level=True)
playwright = pytest.importorskip("playwright.sync_api")
pytest.importorskip("gradio")

from hf_s4.demo.app import EXAMPLE, build_page, serve  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore:::gradio.queueing")
expect = playwright.expect
expect.set_options(timeout=60_000)
MARKUP = (
    'We subsequently typed <img src=x onerror="window.hacked=1"> and <script>window.hacked=1</script> there. '
    "They utilized ${window.hacked=1} and {{value}} and @children &amp; </svg> as <b>plain</b> text."
)


@pytest.fixture(scope="module")
def app(backend):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("GRADIO_ANALYTICS_ENABLED", "HF_HUB_DISABLE_TELEMETRY"):
            patch.delenv(name, raising=False)
        app = build_page(backend)
        serve(app)
        yield app
        app.close(verbose=False)


@pytest.fixture(scope="module")
def requests():
    return []


@pytest.fixture(scope="module")
def page(app, requests):
    """Chromium can resolve no name, so a request to an outside host is recorded and goes nowhere."""
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=flags)
        page = browser.new_page(viewport={"width": 1180, "height": 700})
        page.set_default_timeout(60_000)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(app.local_url)
        yield page
        browser.close()


def submit(page, text):
    page.get_by_label("Your text").fill(text)
    page.get_by_role("button", name="Simplify").click()


def test_the_example_is_simplified_on_arrival_and_again_at_another_level(page, backend):
    for level in ("medium", "light"):
        page.get_by_role("radio", name=level).check()
        expect(page.locator("#simplified textarea")).to_have_value(backend.simplify(EXAMPLE, level).text)
        expect(page.locator("#changes li")).to_have_count(3)
        if level == "medium" and (path := os.environ.get("DEMO_SCREENSHOT")):
            page.screenshot(path=path, full_page=True, animations="disabled")
    expect(page.locator("#readability")).to_contain_text("Reading ease")
    expect(page.locator("#changes")).to_contain_text("meaning")


def test_markup_stays_text_in_every_view(page):
    submit(page, MARKUP)
    for piece in ("<img src=x", "<script>", "${window.hacked=1}", "{{value}}", "@children", "&amp;", "<b>"):
        expect(page.locator("#changes")).to_contain_text(piece)
    assert page.locator("#changes").locator("img, script, b").count() == 0
    page.get_by_role("tab", name="Attention").click()
    page.get_by_label("Sentence", exact=True).click()
    page.get_by_role("option", name="2. They").click()
    expect(page.locator("#attention svg")).to_contain_text("children")
    assert page.evaluate("window.hacked") is None


def test_an_empty_text_gets_a_message(page):
    submit(page, " ")
    expect(page.locator("#readability")).to_contain_text("paste some English")
    expect(page.locator("#simplified textarea")).to_have_value("")


def test_nothing_leaves_the_machine(app, page, requests):
    expect(page.locator("#readability")).not_to_be_empty()
    assert {urlsplit(url).hostname for url in requests if not url.startswith(("data:", "blob:"))} == {"127.0.0.1"}
    assert page.locator("link[rel=preconnect], link[rel=dns-prefetch]").count() == 0
    assert (app.server_name, app.share, app.analytics_enabled) == ("127.0.0.1", False, False)


def test_a_port_in_use_gets_one_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, errors = cli("demo", "--port", taken.getsockname()[1])
    assert (status, "another --port" in errors) == (2, True)
