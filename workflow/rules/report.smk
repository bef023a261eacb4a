# The step copies these outputs to the results folder once all of them are made.
DRAFT = plan.report_draft


rule write_report:
    """Write the tables, the figures, the page and the provenance."""
    input:
        parts=[getattr(rules, f"all_{name}").input for name in ["corpora", *plan.studies]],
    output:
        page=report(
            DRAFT / "report.html",
            caption="../report/page.rst",
            category="Findings",
            labels={"page": "report"},
        ),
        public=DRAFT / "without-sentences.html",
        tables=report(
            directory(DRAFT / "tables"),
            patterns=["{table}.tsv"],
            caption="../report/table.rst",
            category="Tables",
            labels={"table": "{table}"},
        ),
        figures=report(
            directory(DRAFT / "figures"),
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category="Figures",
            labels={"figure": "{figure}"},
        ),
        provenance=report(
            DRAFT / "provenance.json",
            caption="../report/provenance.rst",
            category="Provenance",
            labels={"record": "provenance"},
        ),
    log:
        LOGS / "write_report.log",
    benchmark:
        LOGS / "write_report.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(lambda w: 600 + (sizes.vocabulary("historical") + sizes.vocabulary("modern")) / 2),
    params:
        **step(
            "workflow.report_step.write_report",
            "Writing the report",
            also_runs=lambda w: report_code(plan.studies),
            also_reads=report_templates(),
            results=plan.results,
            config=settings,
            inputs=lambda w: plan.user_files.record(),
        ),
    shell:
        STEP
