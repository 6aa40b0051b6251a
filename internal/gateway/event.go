package gateway

import (
	"cmp"
	"errors"
	"net/url"

	"github.com/go-faster/jx"
)

// The error says nothing of the event's content, since the runtime logs it.
var errNotGateway = errors.New("this function takes only API Gateway events, payload 1.0 or 2.0; send jobs and other events to the worker function")

// request is what a handler needs of an event, in either payload version.
type request struct {
	method, path, query, stage string
	body                       []byte // It may point into the payload, which the runtime reuses.
	isBase64                   bool

	// These stand in where the above are missing.
	contextPath, singleQuery, multiQuery string
}

// decodeRequest uses jx because encoding/json would take longer over the
// envelope than the solver takes over the log.
func decodeRequest(payload []byte) (*request, error) {
	var r request
	d := jx.GetDecoder()
	defer jx.PutDecoder(d)
	d.ResetBytes(payload)
	if err := r.decode(d, ""); err != nil || r.method == "" {
		return nil, errNotGateway
	}
	r.path = cmp.Or(r.path, r.contextPath)
	r.query = cmp.Or(r.query, r.multiQuery, r.singleQuery)
	return &r, nil
}

// decode reads an object of the event, whose members' names follow a prefix.
func (r *request) decode(d *jx.Decoder, prefix string) error {
	return members(d, func(name []byte) (err error) {
		switch prefix + string(name) {
		case "requestContext":
			err = r.decode(d, "context.")
		case "context.http":
			err = r.decode(d, "http.")
		case "httpMethod", "http.method":
			r.method, err = d.Str()
		case "rawPath", "path":
			r.path, err = d.Str()
		case "http.path":
			r.contextPath, err = d.Str()
		case "context.stage":
			r.stage, err = d.Str()
		case "rawQueryString":
			r.query, err = d.Str()
		case "queryStringParameters":
			r.singleQuery, err = decodeQuery(d)
		case "multiValueQueryStringParameters":
			r.multiQuery, err = decodeQuery(d)
		case "body":
			r.body, err = d.StrBytes()
		case "isBase64Encoded":
			r.isBase64, err = d.Bool()
		case "context.elb": // A load balancer's event looks like payload 1.0, but its query is not decoded.
			err = errNotGateway
		default:
			err = d.Skip()
		}
		return err
	})
}

// decodeQuery encodes an object of strings, or of arrays of them, as a query.
func decodeQuery(d *jx.Decoder) (string, error) {
	query := url.Values{}
	err := members(d, func(name []byte) error {
		add := func(d *jx.Decoder) error {
			value, err := d.Str()
			query.Add(string(name), value)
			return err
		}
		if d.Next() == jx.Array {
			return d.Arr(add)
		}
		return add(d)
	})
	return query.Encode(), err
}

// members calls decode for each member of an object that is not null.
func members(d *jx.Decoder, decode func(name []byte) error) error {
	return d.ObjBytes(func(d *jx.Decoder, name []byte) error {
		if d.Next() == jx.Null {
			return d.Null()
		}
		return decode(name)
	})
}
