"""Small tables whose answers can be worked out by eye."""

from itertools import count

import pandas as pd

_NUMBERS = count()

ORDERS = pd.DataFrame(
    [
        (
            "A-1",
            "2023-05-10",
            "2023-05-12",
            "Ada Lee",
            "North",
            "Oak Table",
            2,
            400.0,
            300.0,
            "Paid",
        ),
        (
            "A-2",
            "2023-11-03",
            "2023-11-09",
            "Bo Chen",
            "South",
            "Pine Stool",
            5,
            100.0,
            40.0,
            "Paid",
        ),
        (
            "A-3",
            "2024-05-06",
            "2024-05-07",
            "Ada Lee",
            "North",
            "Oak Stool",
            4,
            200.0,
            120.0,
            "Paid",
        ),
        ("A-4", "2024-05-20", None, "Cy Diaz", "South", "Oak Table", 3, 600.0, 450.0, "Open"),
        (
            "A-5",
            "2024-06-02",
            "2024-06-05",
            "Bo Chen",
            "East",
            "Pine Stool",
            10,
            150.0,
            80.0,
            "Paid",
        ),
        ("A-6", "2024-06-18", None, "Ada Lee", "South", "Lamp", 1, 50.0, 10.0, "Cancelled"),
    ],
    columns=[
        *("Order No", "Order Date", "Delivered On", "Customer", "Region"),
        *("Product", "Quantity", "Revenue", "Cost", "Status"),
    ],
)
CUSTOMERS = pd.DataFrame(
    {
        "Customer": ["Ada Lee", "Bo Chen", "Cy Diaz", "Di Roy"],
        "Country": ["France", "Japan", "France", "Spain"],
    }
)
LEDGER = pd.DataFrame(
    [
        ("2025-04-08", "研发部", "差旅费", "客户现场支持", "王芳", 1000, 800.0),
        ("2025-05-06", "研发部", "差旅费", "展会往返", "王芳", 2000, 2500.0),
        ("2025-05-12", "研发部", "设备费", "测试样机", "李强", 12000, 11000.0),
        ("2025-05-21", "研发部", "设备费", None, "李强", 3000, 1500.0),
        ("2025-05-23", "市场部", "广告费", "展会搭建", "赵敏", 8000, 9000.0),
        ("2025-06-03", "市场部", "差旅费", "拜访客户", "王芳", 1500, 1200.0),
    ],
    columns=["日期", "部门", "费用类别", "摘要", "经办人", "预算金额 (元)", "实际支出 (元)"],
)
BRANCHES = pd.DataFrame(
    [
        ("湖滨店", "华东", 10, 20, 30, 40, 100, 90),
        ("山前店", "华东", 5, 5, 20, 10, 40, 50),
        ("江北店", "西南", 8, 12, 10, 30, 60, 50),
    ],
    columns=["门店", "大区", "1月", "2月", "3月", "4月", "合计", "目标"],
)


def add(workspace, **frames):
    """The first table is the one in focus."""
    for name, frame in reversed(frames.items()):
        workspace.add_file(f"{name}.csv", frame.to_csv(index=False).encode())
    return workspace


def asker(service, **frames):
    """`ask(*turns)` holds a new chat, and returns the last answer."""
    workspace = add(service.create(owner=f"asker-{next(_NUMBERS)}"), **frames)

    def ask(*turns):
        chat = f"chat-{next(_NUMBERS)}"
        for question in turns:
            answer = workspace._understand(question, workspace.runner(), chat, workspace.catalog())
            workspace.chat(chat).put(answer.id, answer)
        return answer

    ask.workspace = workspace
    return ask


def asker_of_each(service, tables):
    """`ask(table, *turns)`, with each table alone in a workspace."""
    askers = {name: asker(service, **{name: frame}) for name, frame in tables.items()}
    return lambda table, *turns: askers[table](*turns)
