from durability import kills


def test_a_killed_server_plays_the_same_game(tmp_path):
    script, moments = kills.run(tmp_path, kills=8, turns=14, seed=1)
    assert moments.total() == 8
    kinds = {played.kind for played in script}
    assert kinds >= {"order", "batch", "blocked finish", "finish", "quiet finish"}
    assert any(played.reply.get("ended") is False for played in script if "finish" in played.kind)
    turns = [
        played.reply["turn"] - played.call[1]["turn"]
        for played in script
        if "finish" in played.kind
    ]
    assert max(turns) > 1
