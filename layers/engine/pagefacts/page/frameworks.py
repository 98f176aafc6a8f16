"""What a page was built with, told by the files that it loads and the marks that it leaves, never by its text."""

from itertools import islice

from pagefacts.page.document import Page

# Part of a script's or link's address, `=` the generator tag, or `#` an id or `@` an attribute near the top.
_MARKS = {
    "angular": ("@ng-version", "@ng-app"),
    "astro": ("/_astro/", "=astro"),
    "discourse": ("=discourse",),
    "docusaurus": ("=docusaurus", "#__docusaurus"),
    "drupal": ("=drupal", "/sites/default/files/"),
    "gatsby": ("#___gatsby", "=gatsby"),
    "ghost": ("=ghost",),
    "hugo": ("=hugo",),
    "joomla": ("=joomla",),
    "magento": ("/static/frontend/", "/magento_", "/skin/frontend/"),
    "next": ("/_next/", "#__next"),
    "nuxt": ("/_nuxt/", "#__nuxt"),
    "react": ("@data-reactroot", "/react-dom"),
    "shopify": ("/cdn/shop/", "cdn.shopify.", "#shopify-"),
    "squarespace": ("squarespace",),
    "svelte": ("/_app/immutable/", "@data-sveltekit"),
    "vue": ("@data-v-app", "@data-server-rendered"),
    "webflow": ("@data-wf-page", "=webflow"),
    "wix": ("=wix",),
    "woocommerce": ("/plugins/woocommerce/", "=woocommerce"),
    "wordpress": ("/wp-content/", "/wp-includes/", "/wp-json/", "=wordpress"),
}
_SIGNS = [(sign, name) for name, signs in _MARKS.items() for sign in signs]
_MOST_ELEMENTS = 40
_MOST_TOP_ELEMENTS = 12


def frameworks_of(page: Page) -> list[str]:
    head = page.tree.head or page.root
    marks = [script.attributes.get("src") or "" for script in page.scripts[:_MOST_ELEMENTS]]
    marks += [link.attrs.get("href") or "" for link in head.css("link")[:_MOST_ELEMENTS]]
    marks += [f"={meta.attrs.get('content')}" for meta in head.css("meta[name=generator i]")]
    tops = (page.root, page.body, *islice(page.body.iter(), _MOST_TOP_ELEMENTS))
    names = " ".join(f"#{top.id} @{' @'.join(top.attributes)}" for top in tops if top.is_element_node).lower()
    addresses = " ".join({mark[:60] for mark in marks}).lower()
    return list(dict.fromkeys([name for sign, name in _SIGNS if sign in (names if sign[0] in "#@" else addresses)]))
