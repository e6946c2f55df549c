import pytest

from tests.core.analyst import shop


@pytest.fixture(scope="session")
def orders(service):
    return shop.asker(service, orders=shop.ORDERS)


@pytest.fixture(scope="session")
def ledger(service):
    return shop.asker(service, 台账=shop.LEDGER)


@pytest.fixture(scope="session")
def branches(service):
    return shop.asker(service, 门店营业额=shop.BRANCHES)
