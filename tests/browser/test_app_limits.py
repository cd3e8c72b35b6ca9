"""What needs a server says so, in the offline app alone."""

from playwright.sync_api import expect


def test_inviting_is_offered_by_a_server_and_explained_by_the_app(warm_device, transport):
    device, is_app = warm_device, transport == "app"
    sentence = device.page.get_by_text("needs a Sorrybox server").filter(visible=True)
    device.visit("/new/shakin")
    device.page.get_by_label("Player 2 is", exact=True).select_option("open")
    expect(sentence).to_have_count(int(is_app))
    expect(device.button("Play")).to_be_enabled(enabled=not is_app)
    device.start("shakin")
    device.button("Players").click()
    expect(sentence if is_app else device.button("Copy")).to_be_visible()
