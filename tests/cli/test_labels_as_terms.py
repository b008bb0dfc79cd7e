"""People write the words that Leeway shows them, and a file needs the terms behind those words."""


def test_a_label_in_a_policy_file_gets_its_term_named(leeway, tmp_path):
    path = tmp_path / "gym.csv"
    path.write_text("service,purpose,data\nGym,selling data,Heart rate|weight|shoe size\n")
    notes = leeway("decide", str(path)).stderr
    assert "heart_rate is not a term in the vocabulary; did you mean heart_beat?" in notes
    assert "selling_data is not a term in the vocabulary; did you mean data_sale?" in notes
    assert notes.count("did you mean") == 2
