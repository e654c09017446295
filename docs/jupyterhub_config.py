"""A JupyterHub for one school, on one Linux server. See contributors/servers.md."""

c = get_config()  # noqa: F821

# The school's web server provides HTTPS, and passes requests and WebSockets on to this address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Pupils log in with their accounts on this server, and each gets a Jupyter server and a home folder.
c.Authenticator.allow_all = True
c.Spawner.args = [
    "--ServerApp.jpserver_extensions=wizardprob.launch=True",
    # A server whose last kernel has ended gives its memory back after a quarter of an hour.
    "--ServerApp.shutdown_no_activity_timeout=900",
]

# A whole class logs in within a minute.
c.Spawner.http_timeout = c.Spawner.start_timeout = 300
