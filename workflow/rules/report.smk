rule write_report:
    """Write the tables, the figures, the page and the provenance."""
    input:
        parts=plan.table_folders,
        models=plan.model_records,
    output:
        page=plan.report,
        public=plan.results / PUBLIC_PAGE,
        tables=directory(plan.results / "tables"),
        figures=directory(plan.results / "figures"),
        provenance=plan.results / "provenance.json",
    log:
        LOGS / "write_report.log",
    benchmark:
        LOGS / "write_report.time.tsv"
    params:
        step=plan.step("report", config=settings),
        files=plan.checksums(plan.user_files),
    shell:
        "{STEP} {params.step:q} --parts {input.parts:q} --models {input.models:q} "
        "--page {output.page:q} --tables {output.tables:q} --figures {output.figures:q} "
        "--public {output.public:q} --provenance {output.provenance:q} 2>&1 | tee {log:q} >&2"
