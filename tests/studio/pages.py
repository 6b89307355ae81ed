"""Finding things on a page as a person does: by their words."""

from tests.support import missing


def button(place, words):
    return place.get_by_role("button", name=words, exact=True)


def link(place, words):
    return place.get_by_role("link", name=words, exact=True)


def field(place, label):
    return place.get_by_label(label, exact=True)


def expect(thing):
    try:
        from playwright.sync_api import expect as expecting
    except ImportError:
        missing("Playwright is not installed.")
    return expecting(thing)


def give_name(page, name, words):
    field(page.get_by_role("dialog"), "Name").fill(name)
    button(page.get_by_role("dialog"), words).click()


def opened_by(page, opener):
    with page.context.expect_page() as new:
        opener.click()
    new.value.wait_for_load_state()
    return new.value


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
