"""Sound tables of ten trades, with what only looks like a fault: habits, moves, rare values."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from stdnum import ean, iban
from stdnum.cn import ric

FIRST = "James Mary Omar Priya Chen Sofia Liam Lena Anna Hanna Jon John Marta Mark Ivan Aisha Tom"
LAST = "Smith Smyth Patel Jones Brown Braun Okafor Garcia Novak Evans Wright Khan Miller Muller Lee"
PLACES = "Oak Mill Harbour Castle River Park Lake Hill Station Church Forest Bridge Market Abbey"
TOWNS = "Leeds:North|York:North|Derby:Midlands|Bath:West|Bristol:West|Luton:East|Norwich:East"
CITIES = (
    "杭州市:浙江省|湖州市:浙江省|苏州市:江苏省|徐州市:江苏省|"
    "太原市:山西省|西安市:陕西省|长沙市:湖南省"
)
BRANDS = "华泰 恒泰 鑫源 宏达 宏远 金桥 博雅 天成 瑞丰 永安 中联 嘉禾 盛世 东方"


class Maker:
    def __init__(self, seed: int, rows: int) -> None:
        self.rng, self.rows = np.random.default_rng(seed), rows

    def pick(self, values: str, size: int = 0) -> list[str]:
        """The first is the commonest, and the last is rare."""
        listed = values.split("|")
        weights = 1 / np.arange(1, len(listed) + 1) ** 1.2
        return list(self.rng.choice(listed, size or self.rows, p=weights / weights.sum()).tolist())

    def joined(self, size: int, *parts: str, gap: str = " ") -> list[str]:
        return list(
            map(gap.join, zip(*(self.rng.choice(p.split(), size) for p in parts), strict=True))
        )

    def coded(self, form: str, size: int = 0) -> list[str]:
        """# is any digit and @ any capital."""
        signs = {"#": [*"0123456789"], "@": [*"ABCDEFGHJKLMNPRSTUWXY"]}
        columns = [self.rng.choice(signs.get(sign, [sign]), size or self.rows) for sign in form]
        return list(map("".join, zip(*columns, strict=True)))

    def serial(self, form: str, size: int = 0) -> list[str]:
        return [form.format(1001 + n) for n in range(size or self.rows)]

    def pairs(self, names: str, values: str, size: int = 0) -> dict[str, Any]:
        picked = zip(*(pair.split(":") for pair in self.pick(values, size)), strict=True)
        return dict(zip(names.split("|"), picked, strict=True))

    def repeated(self, columns: dict[str, Any]) -> dict[str, Any]:
        """A row of this list for each row of the table: some often, many once or twice."""
        listed = pd.DataFrame(columns)
        weights = 1 / np.arange(3, len(listed) + 3) ** 0.8
        at = self.rng.choice(len(listed), self.rows, p=weights / weights.sum())
        return {name: listed[name].to_numpy()[at] for name in columns}

    def days(self) -> pd.Index:
        offsets = pd.to_timedelta(np.sort(self.rng.integers(0, 360, self.rows)), "D")
        return (pd.Timestamp("2025-01-02") + offsets).strftime("%Y-%m-%d")

    def figures(self, level: Any, spread: float, places: int = 2, size: int = 0) -> Any:
        values = (level * self.rng.lognormal(0, spread, size or self.rows)).round(places)
        return values if places else values.astype(int) + 1

    def habit(self, usual: Any, others: str) -> Any:
        """Mostly the same for one customer, but free to differ."""
        return np.where(self.rng.random(self.rows) < 0.75, usual, self.pick(others))

    def people(self, size: int = 0, chinese: bool = False) -> list[str]:
        if chinese:
            parts = (
                "王 李 张 刘 陈 杨 黄 赵 周 吴",
                "建 晓 文 志 海 丽 春 国 雅",
                "华 明 军 红 伟 芳 平 敏 杰",
            )
            return self.joined(size or self.rows, *parts, gap="")
        return self.joined(size or self.rows, FIRST, LAST)

    def firms(self, size: int, chinese: bool = False) -> list[str]:
        if chinese:
            return self.joined(
                size, "杭州 苏州 西安 长沙", BRANDS, "建材 商贸 机械 食品 电子", "有限公司", gap=""
            )
        return self.joined(size, PLACES, "Foods Motors Timber Dental Print Freight", "Ltd Group")

    def streets(self, size: int) -> list[str]:
        numbers = " ".join(map(str, range(1, 140)))
        return self.joined(size, numbers, PLACES, "Road Street Lane Avenue")

    def emails(self, names: list[str]) -> list[str]:
        hosts = self.pick("example.com|postbox.example|example.org|mail.example", len(names))
        tails = self.coded("##", len(names))
        local = (name.lower().replace(" ", ".") for name in names)
        return [f"{a}{n}@{b}" for a, n, b in zip(local, tails, hosts, strict=True)]


def vet_visits(m: Maker) -> dict[str, Any]:
    owners = {
        "Client no": m.serial("C{}", 90),
        "Owner": m.people(90),
        "Phone": m.coded("07### ######", 90),
    }
    owners |= m.pairs("Town|Area", TOWNS, 90) | {"Paid by": m.pick("Card|Cash|Insurer", 90)}
    work = "Vaccination:48|Dental cleaning:190|Health check:35|Microchip:22|X-ray:140|Neutering:260"
    table = {"Visit": m.serial("V-{:06}"), "Date": m.days()} | m.repeated(owners)
    table |= m.pairs("Treatment|Fee", work) | {
        "Species": m.pick("Dog|Cat|Rabbit|Rat|Ferret|Parrot")
    }
    table["Fee"] = np.array(table["Fee"], int) + 4 * (table["Date"] >= "2025-09-01")
    return table | {"Paid by": m.habit(table["Paid by"], "Card|Cash|Insurer")}


def members(m: Maker) -> dict[str, Any]:
    names = m.people()
    table = {"Member ID": m.serial("M{:05}"), "Name": names, "Email": m.emails(names)}
    table |= {"Phone": m.coded("(415) 55#-####"), "Address": m.streets(m.rows)}
    table |= m.pairs("Town|Region", TOWNS) | {"Joined": m.days()}
    return table | m.pairs("Plan|Monthly fee", "Standard:39|Premium:65|Student:24|Off-peak:29")


def freight(m: Maker) -> dict[str, Any]:
    firms = {
        "Account": m.serial("AC/{}", 60),
        "Shipper": m.firms(60),
        "Postcode": m.coded("@@# #@@", 60),
    }
    table = {"Waybill": m.coded("@@########"), "Sent": m.days()}
    table |= m.repeated(firms | {"Charge": m.figures(300, 1.2, size=60)})
    table |= {
        "Charge": m.figures(table["Charge"], 0.2),
        "Weight": [f"{n} kg" for n in m.figures(80, 1, 0)],
    }
    return table | {"Service": m.pick("Economy|Next day|Same day|Pallet|Refrigerated|Hazardous")}


def 物业收费(m: Maker) -> dict[str, Any]:
    homes = {
        "房号": m.serial("A-{}", 120),
        "业主": m.people(120, True),
        "手机": m.coded("13#########", 120),
    }
    homes |= {"面积": m.figures(95, 0.25, size=120), "缴费方式": m.pick("微信|支付宝|现金", 120)}
    table = {"收据号": m.serial("SJ2025{:05}"), "日期": m.days()} | m.repeated(homes)
    table |= m.pairs("项目|金额", "物业管理费:600|停车服务费:300|垃圾清运费:40|电梯维护费:90")
    table["金额"] = m.figures(np.array(table["金额"], int), 0.2)
    return table | {"缴费方式": m.habit(table["缴费方式"], "微信|支付宝|现金|银行转账")}


def 员工名册(m: Maker) -> dict[str, Any]:
    born = pd.Timestamp("1970-01-01") + pd.to_timedelta(m.rng.integers(0, 11000, m.rows), "D")
    stems = [f"330106{day:%Y%m%d}{n}" for day, n in zip(born, m.coded("###"), strict=True)]
    table: dict[str, Any] = {"工号": m.serial("G{}"), "姓名": m.people(chinese=True)}
    table["身份证号"] = [stem + ric.calc_check_digit(stem + "0") for stem in stems]
    posts = (
        "装配工:生产一部:5200|焊接工:生产二部:6800|"
        "质检员:质量管理部:6000|会计:财务部:8000|法务专员:法务部:9500"
    )
    table |= m.pairs("岗位|部门|基本工资", posts) | m.pairs("城市|省份", CITIES)
    table["基本工资"] = m.figures(np.array(table["基本工资"], int), 0.1, 0)
    return table | {"学历": m.pick("大专|本科|高中|中专|硕士|博士"), "电话": m.coded("15#########")}


def library_loans(m: Maker) -> dict[str, Any]:
    stems = m.coded("978#########", 150)
    titles = m.joined(150, "The A", "Silent Last Lost Golden Hidden Bitter Better", PLACES)
    books = {"ISBN": [stem + ean.calc_check_digit(stem) for stem in stems], "Title": titles}
    books |= {"Author": m.people(150), "Shelf": m.pick("Fiction|Crime|History|Travel|Poetry", 150)}
    readers = {"Card": m.coded("L-#####", 200), "Reader": m.people(200)}
    readers["Branch"] = m.pick("Central|Eastgate|Westgate|Mobile library", 200)
    table = (
        {"Loan no": m.serial("{}"), "Borrowed": m.days()} | m.repeated(books) | m.repeated(readers)
    )
    return table | {"Branch": m.habit(table["Branch"], "Central|Eastgate|Westgate")}


def grants(m: Maker) -> dict[str, Any]:
    stems = m.coded("##################", 110)
    accounts = [f"DE{iban.calc_check_digits('DE00' + stem)}{stem}" for stem in stems]
    bodies = {"Recipient": m.firms(110), "IBAN": accounts, "Street": m.streets(110)}
    bodies = dict(
        pd.DataFrame(bodies | m.pairs("Town|Region", TOWNS, 110)).drop_duplicates("Recipient")
    )
    aims = (
        "Repairs to community buildings|Training for young people|"
        "Energy saving measures|Flood relief"
    )
    table = {"Reference": m.serial("GR-25-{}"), "Awarded": m.days()} | m.repeated(bodies)
    table |= {"Purpose": m.pick(aims), "Amount": m.figures(5000, 1.1, 0)}
    return table | {"Match rate": [f"{n}%" for n in m.rng.integers(10, 60, m.rows)]}


def repairs(m: Maker) -> dict[str, Any]:
    fleet = {"Registration": m.coded("@@## @@@", 70), "Driver": m.people(70)}
    fleet |= m.pairs(
        "Model|Make", "Transit:Ford|Sprinter:Mercedes|Crafter:Volkswagen|Ranger:Ford", 70
    )
    table = {"Job": m.serial("J{}"), "Booked": m.days()} | m.repeated(fleet)
    moved = (table["Driver"] == table["Driver"][0]) & (table["Booked"] > "2025-11-01")
    table["Driver"] = np.where(moved, "Nadia Ferreira", table["Driver"])
    table |= m.pairs(
        "Work|Cost", "Oil change:90|Brake pads:210|Tyres:480|Clutch:1100|Wiper blades:18"
    )
    table["Cost"] = m.figures(np.array(table["Cost"], int), 0.15)
    return table | {
        "Labour": [f"{n} min" for n in m.figures(70, 0.5, 0)],
        "Status": m.pick("Done|Open|On hold"),
    }


def 药品入库(m: Maker) -> dict[str, Any]:
    names = m.joined(
        60,
        "阿莫西林 布洛芬 头孢克肟 维生素 奥美拉唑 氯雷他定 板蓝根",
        "胶囊 颗粒 分散片 缓释片",
        gap="",
    )
    drugs = {
        "药品编码": m.serial("YP{}", 60),
        "药品名称": names,
        "单价": m.figures(25, 0.9, size=60),
    }
    drugs["单位"] = m.pick("盒|瓶|袋", 60)
    firms = {"供应商": m.firms(25, True)} | m.pairs("城市|省份", CITIES, 25)
    firms = dict(pd.DataFrame(firms).drop_duplicates("供应商"))
    table = (
        {"入库单号": m.serial("RK-{:06}"), "入库日期": m.days()}
        | m.repeated(drugs)
        | m.repeated(firms)
    )
    return table | {"数量": m.figures(60, 0.8, 0), "验收人": m.pick("王建华|王建军|李晓红|陈志伟")}


def 培训报名(m: Maker) -> dict[str, Any]:
    courses = (
        "K01:少儿美术基础:1800|K02:少儿美术提高:2400|K03:硬笔书法:1200|"
        "K04:机器人编程:3600|K05:围棋入门:1500"
    )
    table = {
        "报名号": m.serial("BM{}"),
        "学员姓名": m.people(chinese=True),
        "家长电话": m.coded("18#-####-####"),
    }
    table |= {"邮箱": m.emails(m.people())} | m.pairs("课程代码|课程名称|学费", courses)
    table |= {"校区": m.pick("城东校区|城西校区|滨江校区|大学城校区"), "报名日期": m.days()}
    return table | {"来源": m.pick("朋友介绍|线上广告|门店咨询|老学员续报|其他")}


Trade = Callable[[Maker], dict[str, Any]]
TUNED: list[Trade] = [vet_visits, members, freight, 物业收费, 员工名册]
KEPT_BACK: list[Trade] = [library_loans, grants, repairs, 药品入库, 培训报名]


def sound_table(trade: Trade, seed: int, rows: int) -> pd.DataFrame:
    return pd.DataFrame(
        {name: list(cells) for name, cells in trade(Maker(seed, rows)).items()}
    ).astype(str)
