import html
import os
import re
import subprocess

import asc_clang
import numpy as np
from conftest import HERE, line_of

MARKUP = '</script><img src=x onerror="document.body.remove()"><!-- &amp; \''


def show(folder):
    """The elements that the page has made in the browser."""
    done = subprocess.run(
        [
            "chromium-headless-shell",
            "--no-sandbox",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--enable-logging=stderr",
            f"--user-data-dir={folder / 'browser'}",
            "--dump-dom",
            (folder / "index.html").as_uri(),
        ],
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
    )
    assert "CONSOLE" not in done.stderr
    (main,) = re.findall("<main>(.*)</main>", done.stdout, re.DOTALL)
    assert not re.search(
        "NaN|undefined|null|Infinity|false|object", main.split('"source"')[0]
    )
    return main


def sections_of(main):
    return dict(re.findall(r'<section id="(\w+)"(.*?)</section>', main, re.DOTALL))


def test_a_million_instructions_and_a_source_full_of_markup(profile, tmp_path):
    source = tmp_path / "<b>&.asc"
    text = (HERE / "vector.asc").read_text().replace("// computes", f"// {MARKUP} @")
    saved = ("\ufeff" + text).replace("\n", "\r\n").encode().replace(b"@", b"\xff")
    source.write_bytes(saved)
    x = np.zeros(48 * 2048 * 8, np.float32)
    profile(source, "stream", x, x.copy(), 8, 2048, 1, 0, blocks=48)
    assert (tmp_path / "a:b/index.html").stat().st_size < 100_000

    main = show(tmp_path / "a:b")
    assert "<img" not in main
    assert "<b>&" not in main
    parts = sections_of(main)
    assert f"// {MARKUP} \ufffd<" in html.unescape(parts["source"])
    assert "aiv_mte2_time" in parts["pipes"]
    assert parts["cores"].count("<rect") == 2 * 48
    assert parts["roofline"].count("<circle") == 1
    assert 5 <= parts["window"].count("<title>Exp at") <= 8
    assert re.findall(r'title="(\w+): 32 B', parts["memories"]) == ["in", "out"]
    target = f"line-0-{line_of('vector.asc', 'takes buffer')}"
    assert f'href="#{target}"' in parts["advice"]
    assert f'id="{target}"' in parts["source"]


def test_a_launch_without_an_estimate(profile, tmp_path):
    example = HERE.parents[2] / "docs/examples/scale.asc"
    values = np.zeros(32, np.float32)
    profile(example, None, values, 32, 2.0, soc="Ascend950PR_9589", threads=32)
    assert "no public figures for the time of SIMT" in show(tmp_path / "a:b")


def test_a_source_that_has_become_a_pipe(tmp_path):
    source = tmp_path / "vector.asc"
    source.write_text((HERE / "vector.asc").read_text())
    kernel = asc_clang.load(source, "scalar", soc="Ascend910B1")
    source.unlink()
    os.mkfifo(source)
    kernel.launch(np.zeros(8, np.float32), 8, blocks=1, profile=tmp_path, timeout=60)
    assert "the file cannot be read" in show(tmp_path)
