"""One module a study: each joins the layers below."""
