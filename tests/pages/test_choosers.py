from pages.widgets.common.choosers import distinct_labels


def test_labels_that_look_alike_are_numbered_and_the_others_stay():
    labels = {"a": "sales", "b": "sales ", "c": "sales (2)", "d": "sales", "e": "Sales"}
    assert distinct_labels(labels) == {
        "a": "sales",
        "b": "sales  (3)",
        "c": "sales (2)",
        "d": "sales (4)",
        "e": "Sales",
    }
