"""The manual's lines for nginx keep secrets out of its logs."""

from tests.browser.nginx import behind_nginx
from tests.hosts.server.client import Device
from wizardprob.classroom.tokens import pupils_token


def test_no_token_or_code_is_logged_even_when_the_app_is_down(tmp_path):
    with behind_nginx(tmp_path) as server:
        device = Device(server.base)
        code = device.open_room(server.token)
        secrets = [server.token, pupils_token(server.token), code]
        paths = [
            f"en/teacher.html?token={secrets[0]}",
            f"/dice?token={secrets[0]}",
            f"en/lesson1.html?token={secrets[1]}",
            f"room/{code}",
        ]
        assert [device.get(path).status for path in paths] == [200] * len(paths)
        server.kill()
        referer = server.url("en/start")
        assert [device.get(path, Referer=referer).status for path in paths] == [502] * len(paths)
        assert device.get(paths[0], {"large": "x"}, Content_Length=str(10**7)).status == 413
        assert device.get("/elsewhere").status == 404
    logs = [(tmp_path / name).read_text() for name in ("errors", "accesses")]
    assert all("/elsewhere" in log for log in logs)
    assert [secret for secret in secrets if secret in "".join(logs)] == []
