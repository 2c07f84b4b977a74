"""Fetch a page from an address."""

import asyncio

import httpx

from oracle.message import say
from oracle.statements.description import StatementError

_HEADERS = {"User-Agent": "oracle", "Accept-Language": "en"}


def fetched(address: str, seconds: float, most_bytes: int) -> tuple[bytes, str | None]:
    """Return the page, cut off soon after `most_bytes`, and the charset that the site declares.

    The time covers the whole fetch, from looking up the host to the last byte. Only an
    asynchronous client can be held to that.
    """
    loop = asyncio.new_event_loop()  # `asyncio.run` would wait for a look-up that hangs.
    try:
        return loop.run_until_complete(asyncio.wait_for(_get(address, most_bytes), seconds))
    except TimeoutError:
        why: str = say("no page came within {seconds:g} s", seconds=seconds)
    except httpx.HTTPStatusError as error:
        why = say("the site answered with status {status}", status=error.response.status_code)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, OverflowError, ExceptionGroup) as error:
        why = str(error) or type(error).__name__
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()
    fault = "cannot fetch {address}: {why}. Save the page from your browser, and give that file"
    raise StatementError(say(fault, address=address, why=why))


async def _get(address: str, most_bytes: int) -> tuple[bytes, str | None]:
    async with (
        httpx.AsyncClient(headers=_HEADERS, follow_redirects=True, timeout=None) as client,
        client.stream("GET", address) as response,
    ):
        response.raise_for_status()
        data = bytearray()
        async for chunk in response.aiter_bytes():
            data += chunk
            if len(data) > most_bytes:
                break
        return bytes(data), response.charset_encoding
