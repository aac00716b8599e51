"""Input for the tests that nothing typed or stored gives a traceback."""

from hypothesis import strategies as st

NOISE = st.text(max_size=4) | st.text("0129-+.,:;=%/ \ne²٣", max_size=6)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-2, 2) | NOISE,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(NOISE, inner, max_size=2),
    max_leaves=5,
)


def mistyped(*texts):
    """One of the texts, with a few characters replaced by others."""

    def changes(text):
        return st.builds(
            lambda start, length, noise: text[:start] + noise + text[start + length :],
            st.integers(0, len(text)),
            st.integers(0, 3),
            NOISE,
        )

    return st.sampled_from(texts).flatmap(changes)
