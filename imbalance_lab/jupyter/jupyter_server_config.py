# The course's server settings, for the imbalance-lab command, Binder and JupyterHub.
c = get_config()

# An upload to lesson 15 is one message, and the usual limit is 10 MB. This adds to the
# host's own settings, which an assignment would wipe out.
c.ServerApp.tornado_settings.update({"websocket_max_message_size": 260_000_000})
c.ContentsManager.pre_save_hook = "imbalance_lab.display.before_save"
