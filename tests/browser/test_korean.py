"""The Korean edition in a real JupyterLab."""

from playwright.sync_api import expect

from tests.support import jupyterlab


def test_the_korean_edition_opens_with_korean_menus_and_labs(browser, tmp_path):
    program = ("nnlib", "open", "--lang", "ko")
    serving = jupyterlab.running(tmp_path, program, browser=browser)
    with serving as server, server.open() as notebook:
        expect(notebook.page.locator("#jp-MainMenu")).to_contain_text("파일")
        expect(notebook.page.locator("h1")).to_contain_text("시작하기")
        notebook.run_all()
        expect(notebook.labs.first).to_contain_text("학습률")
