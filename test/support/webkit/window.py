"""A browser window for WebKitWebDriver to drive: window.py PROFILE DOWNLOADS LANGUAGE

WebKitGTK's own MiniBrowser keeps nothing on disk while it is driven, and has no navigator.storage.
This prints a line for each console message, and these:

  READY          a driver can connect, at the address in WEBKIT_INSPECTOR_SERVER
  RELEASED       a driver's session has ended, and another can take the page over
  DOWNLOAD path  a download has finished
  CRASH reason   the page's process has died
"""

import os
import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2

# Safari has these, and WebKitGTK leaves them off.
SAFARI_FEATURES = {"StorageAPI", "StorageAPIEstimate"}

profile, downloads, language = sys.argv[1:]


def say(line):
    print(line, flush=True)


def create_settings():
    settings = WebKit2.Settings(enable_write_console_messages_to_stdout=True)
    features = WebKit2.Settings.get_all_features()
    for feature in map(features.get, range(features.get_length())):
        if feature.get_identifier() in SAFARI_FEATURES:
            settings.set_feature_enabled(feature, True)
    return settings


def open_window():
    view = WebKit2.WebView(web_context=context, settings=create_settings(), is_controlled_by_automation=True)
    view.connect("web-process-terminated", lambda _view, reason: say(f"CRASH {reason.value_nick}"))
    window = Gtk.Window(default_width=1280, default_height=800)
    window.add(view)
    window.show_all()
    # No window manager is there to give it the keyboard.
    window.present()
    view.grab_focus()
    return view


def start_session(_context, session):
    application = WebKit2.ApplicationInfo()
    application.set_name("window.py")
    session.set_application_info(application)
    session.connect("create-web-view", lambda _session: page)
    session.connect("will-close", lambda _session: say("RELEASED"))


def start_download(_context, download):
    def choose_path(_download, name):
        download.set_allow_overwrite(True)
        download.set_destination(os.path.join(downloads, name))
        return True

    download.connect("decide-destination", choose_path)
    download.connect("finished", lambda _download: say(f"DOWNLOAD {download.get_destination()}"))


storage = WebKit2.WebsiteDataManager(base_data_directory=f"{profile}/data", base_cache_directory=f"{profile}/cache")
context = WebKit2.WebContext(website_data_manager=storage)
# With no HTTP cache, a file that loads without its server can only have come from the service worker.
context.set_cache_model(WebKit2.CacheModel.DOCUMENT_VIEWER)
context.set_preferred_languages([language])
context.set_automation_allowed(True)
context.connect("automation-started", start_session)
context.connect("download-started", start_download)
page = open_window()
say("READY")
Gtk.main()
