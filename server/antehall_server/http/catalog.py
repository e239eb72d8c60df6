"""`/api/catalog`, in a language and with mods, and the pictures that its entries point to."""

from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response

from antehall_engine.catalog import whole_catalog
from antehall_engine.content import base
from antehall_engine.installed import installed
from antehall_engine.mod import Mod
from antehall_engine.mod_files import files_of
from antehall_engine.options import ruleset_with_mods
from antehall_engine.rejection import Message, Rejected, quote
from antehall_engine.rulesets import Ruleset
from antehall_engine.translation import closest_language, translator
from antehall_server.http.documents import DocumentCache, send_document
from antehall_server.http.errors import error_response, language_of
from antehall_server.throttle import Throttle

_FOR_PICTURES = {
    # An SVG that is opened by itself is a document. This one gets no script and no origin.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
    ),
    "X-Content-Type-Options": "nosniff",
}
_FOR_GOOD = "public, max-age=31536000, immutable"


class CatalogRoute:
    def __init__(self, throttle: Throttle) -> None:
        self._throttle = throttle
        self._documents = DocumentCache(throttle)

    async def get(self, request: Request) -> Response:
        query = request.query_params
        names = [name for given in query.getlist("mods") for name in given.split(",")]
        ruleset = await self._throttle.run(ruleset_with_mods, [n for n in names if n.strip()])
        if isinstance(ruleset, Rejected):
            return error_response(400, ruleset)
        language = language_of(request)
        # By the files that it comes to, so that made-up languages do not each cost a build.
        files = [closest_language(mod, language) for mod in (base, *installed().mods.values())]
        build = partial(self._throttle.run, _catalog, ruleset, language)
        document = await self._documents.get((ruleset.name, *files), build)
        return send_document(self._throttle, request, document)


async def picture(request: Request) -> Response:
    name, key = request.path_params["mod"], request.path_params["key"]
    mod = base if name == base.name else installed().mods.get(name)
    if not (found := mod and files_of(mod).pictures.get(key)):
        message = Message(
            "There is no picture of {key} in a mod {name}.", key=quote(key), name=quote(name)
        )
        return error_response(404, Rejected("NOT_FOUND", message))
    # During a deploy, a node may be asked for another release's picture. That must not be kept.
    is_current = request.query_params.get("v") == _pictures_version(mod)
    headers = _FOR_PICTURES | {
        "ETag": f'"{sha256(found.data).hexdigest()[:16]}"',
        "Cache-Control": _FOR_GOOD if is_current else "no-cache",
    }
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return Response(found.data, headers=headers, media_type=found.media_type)


def _catalog(ruleset: Ruleset, language: str) -> object:
    offered = installed().mods
    mods = [offered[name] for name in ruleset.mods]
    lists = whole_catalog(ruleset, translator([base, *mods], language))
    extras = _extras(mods)
    for name in lists.keys() - {"terms"}:  # Their keys may be those of items.
        lists[name] = [entry | extras.get(entry["key"], {}) for entry in lists[name]]
    owners = {key: {"mod": mod.name} for mod in mods for key in mod.terms}
    lists["terms"] = [entry | owners.get(entry["key"], {}) for entry in lists["terms"]]
    return lists | {"mods": [_mod_entry(mod, language) for mod in offered.values()]}


def _extras(mods: Sequence[Mod]) -> dict[str, dict[str, str]]:
    """By an item's key: the last mod that added or replaced it, and its picture."""
    extras: dict[str, dict[str, str]] = {}
    for mod in mods:
        for key in (*mod.added, *mod.replaced):
            extras.setdefault(key, {})["mod"] = mod.name
    for mod in (base, *mods):
        for key in files_of(mod).pictures:
            path = f"/api/mods/{mod.name}/pictures/{key}?v={_pictures_version(mod)}"
            extras.setdefault(key, {})["picture"] = path
    return extras


@cache
def _pictures_version(mod: Mod) -> str:
    """One for all of them, because a digest for each would not compress in the catalog."""
    digest = sha256()
    for key, found in files_of(mod).pictures.items():
        digest.update(key.encode() + found.data)
    return digest.hexdigest()[:12]


def _mod_entry(mod: Mod, language: str) -> dict[str, object]:
    translate = translator([mod], language)
    return {
        "key": mod.name,
        "name": translate(mod.title),
        "text": translate(mod.text),
        "version": mod.version,
        "requires": mod.requires,
    } | ({"translated": True} if translate(mod.text) != mod.text else {})
