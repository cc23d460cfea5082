package darkflame

import (
	"cmp"
	"database/sql"
	"errors"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
)

const mysqlForm = "mysql://USER:PASSWORD@HOST/DATABASE"

// openMySQL quotes nothing of a URL that it cannot take apart, since any piece may be the password.
func openMySQL(address string) (*source, error) {
	u, err := url.Parse(address)
	if err != nil || strings.Contains(address, "#") || strings.Contains(u.Path+u.RawQuery, "@") {
		return nil, errors.New("the source is not of the form " + mysqlForm + "; in the password, write @ / ? # and % as %40 %2F %3F %23 and %25")
	}
	config := mysql.NewConfig()
	config.User, config.DBName = u.User.Username(), strings.Trim(u.Path, "/")
	if config.User == "" || config.DBName == "" || u.Hostname() == "" {
		return nil, errors.New("the source's URL needs a user, a host and a database: " + mysqlForm)
	}
	password, _ := u.User.Password()
	config.Passwd = cmp.Or(password, os.Getenv("MYSQL_PWD"))
	config.Net, config.Addr = "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "3306"))
	config.TLSConfig = "preferred"
	for option, values := range u.Query() {
		switch value := values[0]; {
		case option == "socket":
			config.Net, config.Addr = "unix", value
		case option == "tls" && (value == "true" || value == "false" || value == "skip-verify"):
			config.TLSConfig = value
		default:
			return nil, errors.New("the source's URL takes only the options socket=PATH and tls=true, false or skip-verify")
		}
	}
	config.Timeout, config.ReadTimeout = 10*time.Second, 2*time.Minute
	config.Logger = &mysql.NopLogger{}
	config.Params = map[string]string{"time_zone": "'+00:00'"}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	name := url.URL{Scheme: "mysql", User: url.User(config.User), Host: u.Host, Path: u.Path}
	return &source{name: name.String(), db: sql.OpenDB(connector), unchanged: func() error { return nil }}, nil
}
