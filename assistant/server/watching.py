"""The log and the metrics. They name a route as it is declared, and hold nothing that was sent."""

import time
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.server.errors import failure
from assistant.server.waiting import GONE
from assistant.workflow.serving.faults import UNEXPECTED, log, log_fault
from assistant.workflow.serving.scheduler import Scheduler

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
_LANE_COUNTS = {
    "drafted": "Segments drafted.",
    "batches": "Batches drafted.",
    "dropped": "Segments not drafted, because their request had failed or its client had gone.",
    "faults": "Batches that failed.",
}
_POLLED = ("/health", "/metrics")


class Metrics(Collector):
    def __init__(self, scheduler: Scheduler) -> None:
        self._lanes, self.registry = scheduler.lanes, CollectorRegistry()
        labels = ("method", "route")
        self.requests = Counter(
            "foreword_requests", "Requests answered.", (*labels, "status"), registry=self.registry
        )
        self.seconds = Histogram(
            "foreword_request_seconds",
            "Time to answer.",
            labels,
            buckets=_SECONDS,
            registry=self.registry,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def collect(self) -> Iterator[Metric]:
        families: dict[str, GaugeMetricFamily | CounterMetricFamily] = {
            count: CounterMetricFamily(f"foreword_{count}", meaning, labels=["lane"])
            for count, meaning in _LANE_COUNTS.items()
        }
        families["queued"] = GaugeMetricFamily("foreword_queued", "Segments.", labels=["lane"])
        for count, family in families.items():
            for name, lane in self._lanes.items():
                family.add_metric([name], getattr(lane, count))
            yield family


class Watch:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status = time.perf_counter(), 0

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting)
        except ClientDisconnect:
            status = GONE
        except Exception as error:  # uvicorn would log its message
            log_fault(error)
            if not status:
                await failure(500, UNEXPECTED)(scope, receive, noting)
        return self._record(scope, status, time.perf_counter() - start)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        route = _declared(scope)
        self._metrics.requests.labels(method, route, status).inc()
        self._metrics.seconds.labels(method, route).observe(seconds)
        if route not in _POLLED or status != 200:
            token, (address, *_) = scope["state"].get("token"), scope["client"] or ("-",)
            who = f"“{token.name}”" if token else "-"
            log.info("%s %s %s %s %d %.0f ms", address, who, method, route, status, seconds * 1000)


def _declared(scope: Scope) -> str:
    """A route knows its own path, but not the prefix that its router was given."""
    if not (path := getattr(scope.get("route"), "path", "")):
        return "-"
    return f"/v1{path}" if scope["path"].startswith("/v1/") and path[:4] != "/v1/" else path
