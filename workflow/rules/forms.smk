rule count_forms:
    """Count every reference by a role noun by its form, and compare the groups."""
    input:
        shards=plan.shards("modern"),
    output:
        tables=directory(TABLES / "forms"),
    log:
        LOGS / "count_forms.log",
    benchmark:
        LOGS / "count_forms.time.tsv"
    # A misspelt column should stop the run before the long steps start.
    priority: 3
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(
            lambda w: 600 + sizes.vocabulary("modern") + 10 * sizes.words("modern"),
            lambda w: 1 + 0.1 * sizes.words("modern"),
        ),
    params:
        **step(
            "studies.forms.steps.count_forms",
            "Counting the forms of role nouns",
            variables=plan.studies["forms"].variables,
            columns=plan.studies["forms"].columns,
            settings=settings.forms,
        ),
    shell:
        STEP


rule all_forms:
    """Count the forms of role nouns."""
    input:
        rules.count_forms.output.tables,
