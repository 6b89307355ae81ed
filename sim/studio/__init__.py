"""The studio: a local web app on a folder of configs and runs. Its pages know no rule, check or statistic."""
