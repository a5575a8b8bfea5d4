"""Lends the same few tabs to test after test, because opening one costs more than most tests do."""

from playwright.sync_api import expect

PATIENCE = 60_000  # milliseconds. Only a failing test waits this long, however busy the machine is.
BLANK = "/static/icon.svg"  # runs no scripts, but shares the app's storage
# Chromium takes only one list of features, so this one replaces Playwright's and must repeat what matters in it.
UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "RenderDocument", "SpareRendererForSitePerProcess"),  # costly
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "PaintHolding"),
    *("HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "Translate"),
    *("AimEnabled", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),  # these call home
]
FLAGS = ["--disable-gpu", f"--disable-features={','.join(UNWANTED)}"]

expect.set_options(timeout=PATIENCE)


def hide_toolbar(page):
    """Even without a screen, Chromium draws its toolbar, which takes a quarter of its time. A full screen has none."""
    devtools = page.context.new_cdp_session(page)
    window = devtools.send("Browser.getWindowForTarget")["windowId"]
    devtools.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": "fullscreen"}})
    devtools.detach()


class Tabs:
    """One tab for each kind of visitor, each with its own cookies and storage."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.idle, self.lent, self.faults = {}, {}, []

    def lend(self, width=1440, height=900, *, scripts=True, touch=False):
        kind = (scripts, touch)
        assert kind not in self.lent, "A test can have only one tab of each kind."
        page = self.lent[kind] = self.idle.pop(kind, None) or self._open(scripts, touch)
        if page.viewport_size != (size := {"width": width, "height": height}):
            page.set_viewport_size(size)
            hide_toolbar(page)  # a new size brings it back
        page.emulate_media(media="null", color_scheme="light", reduced_motion="reduce")
        return page

    def take_back(self):
        """Clear what a test left in its tabs. Return their script errors and breaches of the security policy."""
        lent, self.lent = self.lent, {}
        for kind, page in lent.items():
            page.context.set_offline(False)
            page.goto(BLANK)
            page.unroute_all()
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
            page.context.clear_cookies()
            page.context.clear_permissions()
            page.mouse.move(0, 0)
            self.idle[kind] = page
        faults, self.faults = self.faults, []
        return faults

    def _open(self, scripts, touch):
        page = self.browser.new_page(base_url=self.url, java_script_enabled=scripts, has_touch=touch, is_mobile=touch)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and self.faults.append(message.text))
        return page
