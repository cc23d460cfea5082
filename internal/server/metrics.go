package server

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/web/api/overview"
)

// metrics is what /metrics and the console's overview show. It implements [core.Observer].
type metrics struct {
	registry       *prometheus.Registry
	handlerSeconds *prometheus.HistogramVec
	handlerErrors  *prometheus.CounterVec
	refusals       *prometheus.CounterVec
	commitSeconds  prometheus.Histogram
	batchSize      prometheus.Histogram
	commitFailures prometheus.Counter
	recent         overview.Recorder
}

// liveHeap is what the last collection found in use, which unlike the default figures has no garbage in it.
var liveHeap = collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:bytes$`)}

func newMetrics() *metrics {
	byMessage := []string{"message"}
	m := &metrics{
		registry: prometheus.NewRegistry(),
		handlerSeconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "brickyard_handler_seconds", Help: "The time of each action, without its commit.",
			Buckets: prometheus.ExponentialBuckets(25e-6, 4, 8),
		}, byMessage),
		handlerErrors: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "brickyard_handler_errors_total", Help: "Actions that failed and were undone.",
		}, byMessage),
		refusals: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "brickyard_handler_refusals_total", Help: "Actions that a rule refused.",
		}, byMessage),
		commitSeconds: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "brickyard_commit_seconds", Help: "The time to store a batch.", Buckets: prometheus.ExponentialBuckets(250e-6, 2, 14),
		}),
		batchSize: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "brickyard_commit_batch_size", Help: "The transactions in a batch.", Buckets: prometheus.ExponentialBuckets(1, 2, 9),
		}),
		commitFailures: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "brickyard_commit_failures_total", Help: "Attempts to store a batch that failed.",
		}),
	}
	m.registry.MustRegister(m.handlerSeconds, m.handlerErrors, m.refusals, m.commitSeconds, m.batchSize, m.commitFailures,
		collectors.NewGoCollector(collectors.WithGoCollectorRuntimeMetrics(liveHeap)), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) Handled(action string, took time.Duration, err error) {
	action = strings.ToValidUTF8(action, "?") // a post's name is a script's bytes
	m.handlerSeconds.WithLabelValues(action).Observe(took.Seconds())
	if _, refused := errors.AsType[*core.Refusal](err); refused {
		m.refusals.WithLabelValues(action).Inc()
	} else if err != nil {
		m.handlerErrors.WithLabelValues(action).Inc()
		m.recent.Failed()
	}
}

func (m *metrics) Committed(transactions int, took time.Duration, err error) {
	if err != nil {
		m.commitFailures.Inc()
		return
	}
	m.commitSeconds.Observe(took.Seconds())
	m.batchSize.Observe(float64(transactions))
	m.recent.Committed(transactions, took)
}

var (
	playersGauge = prometheus.NewDesc("brickyard_players", "Characters that are in a zone.", nil, nil)
	zonesGauge   = prometheus.NewDesc("brickyard_zones", "Loaded properties.", nil, nil)
	heldGauge    = prometheus.NewDesc("brickyard_held_replies", "Actions whose replies wait for a commit.", nil, nil)
	scriptsGauge = prometheus.NewDesc("brickyard_script_version_info", "Always 1; the label is the live version of the scripts.", []string{"version"}, nil)

	nodesGauge     = prometheus.NewDesc("brickyard_nodes", "Servers on this database, as this one last saw them.", nil, nil)
	versionsGauge  = prometheus.NewDesc("brickyard_script_versions", "How many versions of the scripts are live on those.", nil, nil)
	differingGauge = prometheus.NewDesc("brickyard_scripts_differ_seconds", "For how long that has been more than one.", nil, nil)
)

func (m *metrics) watch(world *core.World, engine *bindings.Engine, all *agreement) {
	m.registry.MustRegister(prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
		stats := world.Stats()
		out <- prometheus.MustNewConstMetric(playersGauge, prometheus.GaugeValue, float64(stats.Players))
		out <- prometheus.MustNewConstMetric(zonesGauge, prometheus.GaugeValue, float64(stats.Zones))
		out <- prometheus.MustNewConstMetric(heldGauge, prometheus.GaugeValue, float64(stats.Held))
		out <- prometheus.MustNewConstMetric(scriptsGauge, prometheus.GaugeValue, 1, engine.Live().Version)
		versions, differing := all.state()
		out <- prometheus.MustNewConstMetric(nodesGauge, prometheus.GaugeValue, float64(max(1, len(all.nodes()))))
		out <- prometheus.MustNewConstMetric(versionsGauge, prometheus.GaugeValue, float64(versions))
		out <- prometheus.MustNewConstMetric(differingGauge, prometheus.GaugeValue, differing.Seconds())
	}))
}
