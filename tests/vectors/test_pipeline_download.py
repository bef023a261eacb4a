import asyncio

from genuslab.corpus import spacy_model


def test_a_pipeline_downloads_inside_a_running_event_loop(tmp_path, monkeypatch):
    async def extract(model, scratch):
        (folder := scratch / "package" / "site-packages" / model).mkdir(parents=True)
        (folder / "config.cfg").touch()

    async def notebook_cell():
        return spacy_model.fetch_pipeline("de_made_up", tmp_path)

    monkeypatch.setattr(spacy_model, "_extract", extract)
    assert (asyncio.run(notebook_cell()) / "config.cfg").is_file()
