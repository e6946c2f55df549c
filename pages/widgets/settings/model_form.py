"""Which model is in use, and for an operator the form that changes it."""

import streamlit as st

from core.agent.address import OPENAI_URL
from core.agent.connection import try_connection
from core.agent.endpoint import (
    Endpoint,
    EndpointError,
    current_endpoint,
    environment_endpoint,
    forget_endpoint,
    save_endpoint,
    saved_endpoint,
    with_saved_key,
)
from pages.widgets.common.session import is_operator, service
from pages.widgets.common.text import plain, say, tr
from schemas.message import msg

ADDRESSES = {
    "OpenAI": OPENAI_URL,
    "Azure OpenAI": "https://RESOURCE.openai.azure.com/openai/v1",
    "DeepSeek": "https://api.deepseek.com",
    "Gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "Qwen": "https://dashscope.aliyuncs.com/compatible-mode/v1",
    "Ollama": "http://localhost:11434/v1",
    "vLLM": "http://localhost:8000/v1",
    "llama.cpp": "http://localhost:8080/v1",
}


def show_model() -> None:
    st.subheader(tr("Model"), anchor=False)
    st.caption(
        tr(
            "Optional. The built-in analyst answers first, and a model takes the questions it "
            "cannot."
        )
    )
    try:
        if not is_operator():
            _show_model_in_use()
        elif fixed := environment_endpoint():
            _show_fixed_endpoint(fixed)
        else:
            _show_endpoint_form()
    except EndpointError as error:
        st.error(plain(say(error.message)), icon=":material/error:")


def _in_use(endpoint: Endpoint) -> str:
    endpoint.check()
    return tr(
        "In use: {model}. What it may see is sent to {host}.",
        model=endpoint.model,
        host=endpoint.host,
    )


def _show_model_in_use() -> None:
    if endpoint := current_endpoint(service().shelf):
        st.text(_in_use(endpoint))
    else:
        st.text(tr("No model is in use, so nothing is sent to one."))
    st.caption(tr("Only whoever runs this app can change the model."))


def _show_fixed_endpoint(endpoint: Endpoint) -> None:
    st.text(f"{_in_use(endpoint)}\n{endpoint.base_url}")
    st.caption(plain(tr("This is set by SHEETPROOF_MODEL, so it cannot be changed here.")))
    if st.button(tr("Test the connection"), icon=":material/network_check:"):
        _test(endpoint)


def _show_endpoint_form() -> None:
    shelf = service().shelf
    saved = saved_endpoint(shelf)
    draft = st.session_state.setdefault("endpoint_draft", 0)  # a new form forgets the typed key
    with st.form(f"endpoint_{draft}", border=False, enter_to_submit=False):
        typed = _endpoint_fields(saved)
        with st.container(horizontal=True):
            save = st.form_submit_button(tr("Save"), type="primary")
            test = st.form_submit_button(tr("Test the connection"))
            forget = bool(saved) and st.form_submit_button(tr("Use no model"), type="tertiary")
    if (save or test) and typed is None:
        raise EndpointError(msg("Enter the model's address and its name."))
    if test and typed:
        _test(with_saved_key(shelf, typed))
    elif save or forget:
        if save and typed:
            save_endpoint(shelf, typed)
        else:
            forget_endpoint(shelf)
        st.session_state["endpoint_draft"] += 1
        st.rerun()
    elif saved:
        st.success(plain(_in_use(saved)), icon=":material/check:")
    with st.expander(tr("Addresses of common services"), type="compact"):
        st.caption("  \n".join(f"{plain(name)} `{url}`" for name, url in ADDRESSES.items()))


def _endpoint_fields(saved: Endpoint | None) -> Endpoint | None:
    address = st.text_input(tr("Address"), saved.base_url if saved else "", placeholder=OPENAI_URL)
    model = st.text_input(tr("Model name"), saved.model if saved else "", max_chars=200)
    kept = tr("Saved. Leave it blank to keep it; a new address needs it again.")
    key = st.text_input(
        tr("API key"),
        type="password",
        autocomplete="off",
        placeholder=kept if saved and saved.key else tr("A local server may need none"),
    )
    seconds = st.number_input(
        tr("Seconds to wait for a reply"), 1, 3600, int(saved.seconds) if saved else 120
    )
    if not (address.strip() and model.strip()):
        return None
    fields = {"model": model, "base_url": address, "key": key.strip(), "seconds": seconds}
    return Endpoint.model_validate(fields)


def _test(endpoint: Endpoint) -> None:
    with st.spinner(tr("Asking the model")):
        capable, message = try_connection(endpoint)
    (st.success if capable else st.warning)(plain(say(message)))
